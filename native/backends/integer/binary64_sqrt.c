#include "backends/integer/packing.h"

enum { ROOT_BITS = 54 };

/* The root of m in [1, 4), one bit at a time, with 53 bits after the point. Before each step,
 * remainder = (m - root^2) / bit, and setting the bit takes 2 root + bit from it. */
uint64_t binary64_sqrt(uint64_t x) {
  const machine_int exponent = exponent_of(x), doubled_result = exponent + EXPONENT_BIAS;
  uint64_t remainder = unpack(x).significand << 1, twice_root = 0;
  remainder += remainder & mask_if(-(doubled_result & 1));
  for (uint64_t bit = UINT64_C(1) << (ROOT_BITS - 1); bit != 0; bit >>= 1) {
    const uint64_t step = twice_root + bit, fits = top_bit_mask(step - 1 - remainder);
    remainder = (remainder - (step & fits)) << 1;
    twice_root += bit << 1 & fits;
  }
  const unrounded root = {twice_root << (62 - ROOT_BITS) | nonzero_bit(remainder),
                          doubled_result >> 1};
  const machine_int is_negative = top_of(x) & ~is_zero(exponent);
  return pack(x & BINARY64_SIGN, root, is_zero(exponent), is_not_finite(exponent) | is_negative);
}
