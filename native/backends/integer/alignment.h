/* The first half of an addition, which a sum and a difference can share. */
#pragma once

#include "backends/integer/packing.h"

typedef struct {
  uint64_t larger, smaller; /* significands on one scale, the larger's leading one in bit 61 */
  uint32_t exponent;        /* right for bit 62 */
  uint32_t not_finite;
  uint64_t swapped; /* a mask: y is the larger, or they are equal and x is negative */
} aligned_pair;

/* Bits are lost only if the exponents differ by 10 or more. A difference then needs a shift of at
 * most 2, which leaves the sticky bit below the rounding position. */
INLINE aligned_pair align(uint64_t x, uint64_t y) {
  const uint64_t swapped = top_bit_mask((x & ~BINARY64_SIGN) - (y & ~BINARY64_SIGN) - (x >> 63));
  const uint64_t change = (x ^ y) & swapped, larger = x ^ change, smaller = y ^ change;
  const uint32_t exponent = binary64_exponent(larger);
  return (aligned_pair){significand_or_zero(larger) << (ROUNDING_BITS - 1),
                        shift_right_sticky(significand_or_zero(smaller) << (ROUNDING_BITS - 1),
                                           exponent - binary64_exponent(smaller)),
                        exponent + 1, is_not_finite(exponent), swapped};
}
