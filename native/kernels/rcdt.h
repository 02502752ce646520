/* BaseSampler's table (Table 3.1). Entry k is 2^72 times the probability that y > k, for the half
 * Gaussian of deviation sigma_max. So y is the number of entries above a uniform 72-bit number. */
#pragma once

#include "core/base.h"

enum {
  RCDT_BITS = 72,
  RCDT_ENTRIES = 18,
  /* Entries from these on are zero in the high limb, and in the middle limb too. */
  RCDT_FIRST_WITHOUT_HIGH = 5,
  RCDT_FIRST_WITHOUT_MIDDLE = 13,
};

/* An entry, in limbs of 9, 31 and 32 bits. */
typedef struct {
  uint32_t high, middle, low;
  uint32_t flipped_low; /* with its top bit flipped, a signed comparison orders unsigned words */
} rcdt_entry;

#define RCDT_ENTRY(top8, low64)                                               \
  {(top8) << 1 | (uint32_t)(UINT64_C(low64) >> 63),                           \
   (uint32_t)(UINT64_C(low64) >> 32) & 0x7fffffff, (uint32_t)UINT64_C(low64), \
   (uint32_t)UINT64_C(low64) ^ 0x80000000U}

static const rcdt_entry rcdt[RCDT_ENTRIES] = {
    RCDT_ENTRY(0xA3, 0xF7F42ED3AC391802), RCDT_ENTRY(0x54, 0xD32B181F3F7DDB82),
    RCDT_ENTRY(0x22, 0x7DCDD0934829C1FF), RCDT_ENTRY(0x0A, 0xD1754377C7994AE4),
    RCDT_ENTRY(0x02, 0x95846CAEF33F1F6F), RCDT_ENTRY(0x00, 0x774AC754ED74BD5F),
    RCDT_ENTRY(0x00, 0x1024DD542B776AE4), RCDT_ENTRY(0x00, 0x01A1FFDC65AD63DA),
    RCDT_ENTRY(0x00, 0x001F80D88A7B6428), RCDT_ENTRY(0x00, 0x0001C3FDB2040C69),
    RCDT_ENTRY(0x00, 0x000012CF24D031FB), RCDT_ENTRY(0x00, 0x000000949F8B091F),
    RCDT_ENTRY(0x00, 0x00000003665DA998), RCDT_ENTRY(0x00, 0x000000000EBF6EBB),
    RCDT_ENTRY(0x00, 0x00000000002F5D7E), RCDT_ENTRY(0x00, 0x0000000000007098),
    RCDT_ENTRY(0x00, 0x00000000000000C6), RCDT_ENTRY(0x00, 0x0000000000000001),
};

/* BaseSampler (Algorithm 12) on one number, given in the limbs of an entry. */
INLINE uint32_t rcdt_entries_above(uint32_t high, uint32_t middle, uint32_t low) {
  uint32_t y = 0;
  for (size_t k = 0; k < RCDT_ENTRIES; k++) {
    uint32_t borrow = (uint32_t)(((uint64_t)low - rcdt[k].low) >> 63);
    borrow = (middle - rcdt[k].middle - borrow) >> 31;
    y += (high - rcdt[k].high - borrow) >> 31;
  }
  return y;
}
