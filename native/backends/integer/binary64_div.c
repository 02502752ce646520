#include "backends/integer/packing.h"

/* The first bit may be 0, and rounding needs one beyond the 53. */
enum { QUOTIENT_BITS = 55, BITS_IN_A_PASS = 5 };
_Static_assert(QUOTIENT_BITS % BITS_IN_A_PASS == 0, "the passes must give exactly those bits");

/* Long division, one bit at a time. */
uint64_t binary64_div(uint64_t x, uint64_t y) {
  const uint64_t divisor = unpack(y).significand;
  uint64_t remainder = unpack(x).significand, bits = 0;
  NO_UNROLL for (unsigned done = 0; done < QUOTIENT_BITS; done += BITS_IN_A_PASS) {
    UNROLL for (unsigned step = 0; step < BITS_IN_A_PASS; step++) {
      const uint64_t fits = top_bit_mask(divisor - 1 - remainder);
      remainder = (remainder - (divisor & fits)) << 1;
      bits = (bits << 1) - fits;
    }
  }
  const machine_int ex = exponent_of(x), ey = exponent_of(y);
  const unrounded quotient = {bits << (63 - QUOTIENT_BITS) | nonzero_bit(remainder),
                              ex - ey + EXPONENT_BIAS};
  return pack((x ^ y) & BINARY64_SIGN, normalise_by_one(quotient), is_zero(ex),
              is_not_finite(ex) | is_not_finite(ey) | is_zero(ey));
}
