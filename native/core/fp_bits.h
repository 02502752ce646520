/* Operations on the bits of a binary64 value. They need no floating-point unit. */
#pragma once

#include "core/secret.h"

INLINE uint64_t fp_bits(double x) {
  uint64_t bits;
  copy_bytes(&bits, &x, sizeof bits);
  return bits;
}

INLINE double fp_from_bits(uint64_t bits) {
  double x;
  copy_bytes(&x, &bits, sizeof x);
  return x;
}

/* For exponents from -1022 to 1023. */
INLINE double fp_power_of_two(int exponent) {
  return fp_from_bits((uint64_t)(exponent + 1023) << 52);
}

/* The top bit is set if |x| >= limit or x is a NaN. Gather verdicts with OR, then test that bit. */
INLINE uint64_t fp_reaches(double x, double limit) {
  return fp_bits(limit) - 1 - (fp_bits(x) & (UINT64_MAX >> 1));
}
