/* The first half of an addition, which a sum and a difference can share. */
#pragma once

#include "backends/integer/packing.h"

typedef struct {
  uint64_t larger, smaller; /* significands on one scale, the larger's leading one in bit 61 */
  machine_int exponent;     /* of their sum or difference, as `unrounded` counts it */
  machine_int not_finite;
  uint64_t swapped; /* a mask: y is the larger, or they are equal and x is negative */
} aligned_pair;

/* Bits are lost only if the exponents differ by 10 or more. A difference then needs a shift of at
 * most 2, which leaves the sticky bit below the rounding position. Two zeros give 2^-1023, which
 * `pack` makes a zero again. */
INLINE aligned_pair align(uint64_t x, uint64_t y) {
  const uint64_t x_size = x & ~BINARY64_SIGN, y_size = y & ~BINARY64_SIGN;
  const uint64_t swapped = top_bit_mask(x_size - y_size - (x >> 63));
  const uint64_t change = (x_size ^ y_size) & swapped;
  const unpacked larger = unpack(x_size ^ change), smaller = unpack(y_size ^ change);
  const uint64_t addend = smaller.significand & mask_if(-smaller.exponent);
  return (aligned_pair){
      larger.significand << (ROUNDING_BITS - 1),
      shift_right_sticky(addend << (ROUNDING_BITS - 1), larger.exponent - smaller.exponent),
      larger.exponent + 1, is_not_finite(larger.exponent), swapped};
}
