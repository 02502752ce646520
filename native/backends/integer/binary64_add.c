#include "backends/integer/alignment.h"

/* The sum has the larger's sign. Of two opposite numbers the positive counts as larger, so they
 * give +0. */
uint64_t binary64_add(uint64_t x, uint64_t y) {
  const aligned_pair pair = align(x, y);
  const uint64_t subtracts = top_bit_mask(x ^ y);
  const unrounded sum = {pair.larger + ((pair.smaller ^ subtracts) - subtracts), pair.exponent};
  return pack_cancelled((x ^ (subtracts & pair.swapped)) & BINARY64_SIGN, sum, pair.not_finite);
}
