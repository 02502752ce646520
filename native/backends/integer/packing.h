/* Taking a binary64 number apart, and rounding a result back into one. */
#pragma once

#include "backends/integer/binary64.h"
#include "backends/integer/words.h"

#define HIDDEN_BIT (UINT64_C(1) << FRACTION_BITS)

/* significand 2^(exponent - 1075). The exponent is biased, but may leave the format's range. The
 * significand lies in [2^52, 2^53]: rounding can carry. */
typedef struct {
  uint64_t significand;
  machine_int exponent;
} unpacked;

/* The same before rounding, with ROUNDING_BITS more bits, of which the last is sticky. It is normal
 * if its leading one is in bit 62. */
typedef struct {
  uint64_t significand;
  machine_int exponent;
} unrounded;
enum { ROUNDING_BITS = 10 };

INLINE machine_int exponent_of(uint64_t x) {
  return (machine_int)(x >> FRACTION_BITS) & EXPONENT_NOT_FINITE;
}
INLINE machine_int is_zero(machine_int exponent) { return exponent - 1; }
INLINE machine_int is_not_finite(machine_int exponent) {
  return EXPONENT_NOT_FINITE - 1 - exponent;
}

/* The magnitude of x. A zero becomes 2^-1023. */
INLINE unpacked unpack(uint64_t x) {
  return (unpacked){(x & (HIDDEN_BIT - 1)) | HIDDEN_BIT, exponent_of(x)};
}

/* For a leading one in bit 61 or above. */
INLINE unrounded normalise_by_one(unrounded x) {
  const machine_int is_short = minus_one_if(top_of(x.significand - (UINT64_C(1) << 62)));
  return (unrounded){x.significand + (x.significand & (uint64_t)(int64_t)is_short),
                     x.exponent + is_short};
}

/* For a significand below 2^63. Moves it by up to 31 bits, so that twice is always enough. */
INLINE unrounded normalise_by_31(unrounded x) {
  const machine_int count = leading_zeros((uint32_t)(x.significand >> 31) | 1);
  return (unrounded){short_shift_left(x.significand, count), x.exponent - count};
}

/* Drops `bits` bits, to nearest with ties to even. */
INLINE uint64_t round_off(uint64_t x, unsigned bits) {
  return (x + ((UINT64_C(1) << (bits - 1)) - 1) + (x >> bits & 1)) >> bits;
}

INLINE unpacked round_normal(unrounded x) {
  return (unpacked){round_off(x.significand, ROUNDING_BITS), x.exponent};
}

/* For a number in range. Its leading one adds 1 to the exponent's field, or 2 after a carry. */
INLINE uint64_t pack_in_range(unpacked x) {
  return ((uint64_t)(x.exponent - 1) << FRACTION_BITS) + x.significand;
}

/* Takes the sign in its place, and a normal x. The conditions override x, and `not_finite`
 * overrides `zero`. */
INLINE uint64_t pack(uint64_t sign, unrounded x, machine_int zero, machine_int not_finite) {
  return sign | (pack_in_range(round_normal(x)) & ~mask_if(zero | is_zero(x.exponent))) |
         mask_if(not_finite | is_not_finite(x.exponent));
}

/* For any significand below 2^63. */
INLINE uint64_t pack_cancelled(uint64_t sign, unrounded x, machine_int not_finite) {
  return pack(sign, normalise_by_31(normalise_by_31(x)), top_of(x.significand - 1), not_finite);
}

/* Normal. It takes four products of 32-bit limbs: a 128-bit product would be a library call in
 * WebAssembly, and some processors finish a 64-bit product early if an operand is short. */
INLINE unrounded multiply(unpacked x, unpacked y) {
  const uint64_t x0 = (uint32_t)x.significand, x1 = x.significand >> 32;
  const uint64_t y0 = (uint32_t)y.significand, y1 = y.significand >> 32;
  const uint64_t low = x0 * y0, middle = x0 * y1 + x1 * y0 + (low >> 32);
  /* The product lies in [2^104, 2^106]. Its low 43 bits go into the sticky bit. */
  const uint64_t sticky = nonzero_bit((uint32_t)(low | (middle & 0x7ff)));
  return normalise_by_one((unrounded){((x1 * y1 << 21) + (middle >> 11)) | sticky,
                                      x.exponent + y.exponent - (EXPONENT_BIAS - 1)});
}

INLINE unpacked rounded_product(unpacked x, unpacked y) { return round_normal(multiply(x, y)); }
