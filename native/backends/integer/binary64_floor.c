#include "backends/integer/packing.h"

/* From 1 up, clears the bits below the point. A negative number first moves away from zero, by just
 * under 1, and may carry into its exponent. Below 1, the floor is 0 or -1. */
uint64_t binary64_floor(uint64_t x) {
  const machine_int power = exponent_of(x) - EXPONENT_BIAS;
  const uint64_t negative = top_bit_mask(x);
  const uint64_t below_point = shift_right(HIDDEN_BIT - 1, split_count(power & 63));
  const uint64_t large = (x + (below_point & negative)) & ~below_point;
  const uint64_t minus_one = BINARY64_SIGN | (uint64_t)EXPONENT_BIAS << FRACTION_BITS;
  const uint64_t small = minus_one & negative & mask_if(-exponent_of(x));
  return large ^ ((large ^ small) & mask_if(power));
}
