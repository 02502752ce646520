/* A checksum against accidents, not attackers: a mixed-up object, or a flipped bit. It is
 * Fletcher's on 64-bit words. Any change within one word changes the first sum, and the second sees
 * order. */
#pragma once

#include "core/fp_bits.h"

typedef struct {
  uint64_t sum, sum_of_sums;
} checksum;

INLINE void checksum_add(checksum *state, uint64_t word) {
  state->sum += word;
  state->sum_of_sums += state->sum;
}

/* For a size that is a multiple of 8. */
static inline checksum checksum_of(const void *memory, size_t size) {
  checksum state = {0};
  for (size_t i = 0; i < size; i += 8) checksum_add(&state, load_le64((const uint8_t *)memory + i));
  return state;
}

/* Adds doubles without their signs, since backends may differ in the sign of a zero. */
static inline void checksum_add_sizes(checksum *state, const double *values, size_t count) {
  NO_UNROLL for (size_t i = 0; i < count; i++) checksum_add(state, fp_bits(values[i]) << 1 >> 1);
}

INLINE mask32 checksums_differ(checksum a, checksum b) {
  const uint64_t bits = (a.sum ^ b.sum) | (a.sum_of_sums ^ b.sum_of_sums);
  return nonzero_mask32((uint32_t)(bits | bits >> 32));
}
