/* Taking a binary64 number apart, and rounding a result back into one. Conditions travel as the top
 * bit of a 32-bit word, and are gathered with OR. */
#pragma once

#include "backends/integer/binary64.h"
#include "backends/integer/words.h"

#define HIDDEN_BIT (UINT64_C(1) << FRACTION_BITS)

/* A working significand has its leading one in bit 62, and so ten bits to round away. */
enum { ROUNDING_BITS = 10 };

INLINE uint32_t is_zero(uint32_t exponent) { return exponent - 1; }
INLINE uint32_t is_not_finite(uint32_t exponent) { return EXPONENT_NOT_FINITE - 1 - exponent; }

/* In [2^52, 2^53), even for a zero. */
INLINE uint64_t significand_of(uint64_t x) { return (x & (HIDDEN_BIT - 1)) | HIDDEN_BIT; }

INLINE uint64_t significand_or_zero(uint64_t x) {
  return significand_of(x) & widen_mask(sign_mask32(-binary64_exponent(x)));
}

/* Drops `bits` bits, to nearest with ties to even. */
INLINE uint64_t round_off(uint64_t x, unsigned bits) {
  return (x + ((UINT64_C(1) << (bits - 1)) - 1) + (x >> bits & 1)) >> bits;
}

/* Takes the sign in its place, a biased exponent that may be out of range, and a working
 * significand. The conditions override the value, and `not_finite` overrides `zero`. */
INLINE uint64_t pack(uint64_t sign, uint32_t exponent, uint64_t significand, uint32_t zero,
                     uint32_t not_finite) {
  /* The leading one adds 1 to the exponent's field, or 2 if rounding carries. */
  const uint64_t magnitude =
      ((uint64_t)(exponent - 1) << FRACTION_BITS) + round_off(significand, ROUNDING_BITS);
  return sign | (magnitude & ~widen_mask(sign_mask32(zero | is_zero(exponent)))) |
         widen_mask(sign_mask32(not_finite | is_not_finite(exponent)));
}

/* For a significand whose leading one is in bit 62 or 61. `exponent` is right for bit 62. */
INLINE uint64_t pack_near(uint64_t sign, uint32_t exponent, uint64_t significand, uint32_t zero,
                          uint32_t not_finite) {
  const uint64_t is_short = top_bit_mask(significand - (UINT64_C(1) << 62));
  return pack(sign, exponent + (uint32_t)is_short, significand + (significand & is_short), zero,
              not_finite);
}

/* For any significand below 2^63. */
INLINE uint64_t pack_any(uint64_t sign, uint32_t exponent, uint64_t significand,
                         uint32_t not_finite) {
  const uint32_t shift = leading_zeros64(significand | 1) - 1;
  return pack(sign, exponent - shift, shift_left(significand, shift),
              (uint32_t)((significand - 1) >> 32), not_finite);
}
