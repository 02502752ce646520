/* BaseSampler for any vector of up to eight 32-bit lanes. A comparison's mask, 0 or -1, is the
 * borrow into the next limb, and entries whose upper limbs are zero share those limbs' tests. */
#include "kernels/base_sampler.h"

#include "kernels/vector.h"

_Static_assert((int)VI32_LANES <= (int)ROW_CANDIDATES,
               "a row does not fill this vector: map another base_sampler");

INLINE vu32 load_words(const keccak_x4 *block, size_t lane, size_t column) {
  return (vu32)vi32_load(&block->lanes[lane][column / 2]);
}

INLINE vu32 tail_bits(const keccak_x4 *block, size_t row, size_t column) {
  if (row < BLOCK_ROWS - 1) return load_words(block, TAIL_LANE + row, column) << 8 >> 8;
  return load_words(block, TAIL_LANE, column) >> 24 |
         load_words(block, TAIL_LANE + 1, column) >> 24 << 8 |
         load_words(block, TAIL_LANE + 2, column) >> 24 << 16;
}

/* Minus the number of entries above the value. */
INLINE vi32 minus_entries_above(vi32 high, vi32 middle, vu32 low) {
  const vi32 flipped = (vi32)(low ^ 0x80000000U), zero = {0};
  const rcdt_entry *table = vector_table(rcdt);
  vi32 count = zero;
  UNROLL for (size_t step = 1; step <= RCDT_ENTRIES; step++) {
    const size_t k = RCDT_ENTRIES - step;
    vi32 below = vi32_splat((int32_t)table[k].flipped_low) > flipped;
    if (k < RCDT_FIRST_WITHOUT_MIDDLE)
      below = vi32_splat((int32_t)table[k].middle) > middle + below;
    if (k < RCDT_FIRST_WITHOUT_HIGH) below = vi32_splat((int32_t)table[k].high) > high + below;
    count += below;
    if (k == RCDT_FIRST_WITHOUT_MIDDLE) count &= middle == zero;
    if (k == RCDT_FIRST_WITHOUT_HIGH) count &= high == zero;
  }
  return count;
}

void base_sample_block(candidate out[BLOCK_CANDIDATES], const keccak_x4 *block) {
  for (size_t i = 0; i < BLOCK_CANDIDATES; i += VI32_LANES) {
    const size_t row = i / ROW_CANDIDATES, column = i % ROW_CANDIDATES;
    const vu32 middle = load_words(block, MIDDLE_LANE + row, column);
    const vu32 tail = tail_bits(block, row, column);
    const vi32 y = -minus_entries_above((vi32)(tail & 0x1ff), (vi32)(middle & 0x7fffffff),
                                        load_words(block, LOW_LANE + row, column));
    vi32_store(out + i, (vi32)((vu32)(y ^ (vi32)middle >> 31) << PREFIX_BITS | tail >> 9));
  }
}
