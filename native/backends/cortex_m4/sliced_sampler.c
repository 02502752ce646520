/* The comparison of kernels/sliced_steps.h as loops over the table's bits, which are public.
 * Written out it takes 5 KB, and saves only a few percent of a signature's instructions. */
#include "kernels/sliced_sampler.h"

#include "core/secret.h"

enum { Y_BITS = 5 };

/* Takes `reaches` through the planes of one limb of an entry, and returns the plane after those. */
INLINE const bit_plane *compare_limb(bit_plane reaches, const bit_plane *plane, uint32_t limb,
                                     size_t bits) {
  NO_UNROLL for (const bit_plane *end = plane + bits; plane != end; plane++, limb >>= 1) {
    if (limb & 1) {
      UNROLL for (size_t i = 0; i < GROUP_BLOCKS; i++) reaches[i] &= (*plane)[i];
    } else {
      UNROLL for (size_t i = 0; i < GROUP_BLOCKS; i++) reaches[i] |= (*plane)[i];
    }
  }
  return plane;
}

/* "Entry k is above u" holds for exactly the first y entries, so bit j of y is the parity of every
 * 2^j-th. */
INLINE void count_entries_above(bit_plane y[Y_BITS], const bit_plane *planes) {
  zero_bytes(y, sizeof(bit_plane[Y_BITS]));
  NO_UNROLL for (size_t k = 0; k < RCDT_ENTRIES; k++) {
    bit_plane reaches = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    const bit_plane *plane = compare_limb(reaches, planes, rcdt[k].low, 32);
    plane = compare_limb(reaches, plane, rcdt[k].middle, 31);
    compare_limb(reaches, plane, rcdt[k].high, 9);
    for (size_t j = 0; ((k + 1) & ((1U << j) - 1)) == 0; j++) {
      UNROLL for (size_t i = 0; i < GROUP_BLOCKS; i++) y[j][i] ^= ~reaches[i];
    }
  }
}

void sliced_sample_batch(candidate out[BATCH_CANDIDATES], const bit_plane planes[BATCH_PLANES]) {
  bit_plane y[Y_BITS];
  count_entries_above(y, planes);
  NO_UNROLL for (size_t i = 0; i < BATCH_CANDIDATES; i++) {
    const size_t bit = i / GROUP_BLOCKS, column = i % GROUP_BLOCKS;
    uint32_t count = 0;
    UNROLL for (size_t j = 0; j < Y_BITS; j++) count |= (y[j][column] >> bit & 1) << j;
    const int16_t signed_prefix = (int16_t)(planes[RCDT_BITS + bit % 16][column] >> (bit & 16));
    out[i] = (candidate)(count << PREFIX_BITS) ^ signed_prefix;
  }
}
