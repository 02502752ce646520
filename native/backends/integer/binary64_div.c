#include "backends/integer/packing.h"

/* The first bit may be 0, and rounding needs one beyond the 53. */
enum { QUOTIENT_BITS = 55 };

/* Long division, one bit at a time. */
uint64_t binary64_div(uint64_t x, uint64_t y) {
  const uint64_t divisor = significand_of(y);
  uint64_t remainder = significand_of(x), quotient = 0;
  for (unsigned bit = 0; bit < QUOTIENT_BITS; bit++) {
    const uint64_t fits = top_bit_mask(divisor - 1 - remainder);
    remainder = (remainder - (divisor & fits)) << 1;
    quotient = (quotient << 1) - fits;
  }
  const uint32_t ex = binary64_exponent(x), ey = binary64_exponent(y);
  return pack_near((x ^ y) & BINARY64_SIGN, ex - ey + EXPONENT_BIAS,
                   quotient << (63 - QUOTIENT_BITS) | nonzero_bit(remainder), is_zero(ex),
                   is_not_finite(ex) | is_not_finite(ey) | is_zero(ey));
}
