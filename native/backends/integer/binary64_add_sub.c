#include "backends/integer/alignment.h"

/* One result adds the magnitudes and the other subtracts them; the signs say which is which. They
 * share the alignment, and only the second can cancel. */
void binary64_add_sub(uint64_t *x, uint64_t *y) {
  const aligned_pair pair = align(*x, *y);
  const unrounded sum = {pair.larger + pair.smaller, pair.exponent};
  const unrounded difference = {pair.larger - pair.smaller, pair.exponent};
  const uint64_t grown = pack(*x & BINARY64_SIGN, normalise_by_one(sum), 0, pair.not_finite);
  const uint64_t shrunk =
      pack_cancelled((*x ^ pair.swapped) & BINARY64_SIGN, difference, pair.not_finite);
  const uint64_t change = (grown ^ shrunk) & top_bit_mask(*x ^ *y);
  *x = grown ^ change;
  *y = shrunk ^ change;
}
