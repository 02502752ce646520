/* Making and reading binary64 numbers, with no floating point. */
#pragma once

#include "core/fp_bits.h"

#define SIGN (UINT64_C(1) << 63)
#define FRACTION ((UINT64_C(1) << 52) - 1)
#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline unsigned exponent_field(uint64_t x) { return x >> 52 & 2047; }
static inline bool is_finite(uint64_t x) { return exponent_field(x) != 2047; }
static inline uint64_t number(uint64_t sign, uint64_t exponent, uint64_t fraction) {
  return sign << 63 | (exponent & 2047) << 52 | (fraction & FRACTION);
}

/* SplitMix64, from a fixed seed. */
static inline uint64_t random_word(void) {
  static uint64_t state;
  uint64_t word = state += UINT64_C(0x9e3779b97f4a7c15);
  word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
  return word ^ word >> 31;
}

/* Half of them end in a run of zeros or ones, which makes ties and long carries common. */
static inline uint64_t random_fraction(void) {
  const uint64_t word = random_word(), run = FRACTION >> (word >> 52 & 63);
  if (word >> 63) return word;
  return word >> 62 ? word | run : word & ~run;
}
