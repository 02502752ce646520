/* BaseSampler after Algorithm 11 of the vectorized-Falcon paper: a borrow runs up three limbs, in
 * 32-bit lanes. Here every limb is a comparison, whose mask of 0 or -1 is the borrow. That takes
 * six operations for the paper's seven and keeps off the shifter, of which Cortex-A72 has one.
 * Entries with zero upper limbs take four or two. */
#include "kernels/base_sampler.h"

#include "kernels/vector.h"

/* The table's 36 nonzero limbs do not fit in registers, so each load serves this many vectors. */
enum { BATCH = 4, BLOCK_VECTORS = BLOCK_CANDIDATES / VI32_LANES };

typedef struct {
  int32x4_t high, middle;
  uint32x4_t low;
} uniform;

/* Vector `index` of the rows that start at `lane`. A row is two vectors. */
INLINE uint32x4_t row_vector(const keccak_x4 *block, size_t lane, size_t index) {
  return (uint32x4_t)vld1q_u64((const uint64_t *)block + 4 * lane + 2 * index);
}

/* The last row's tails are the top bytes of the first three rows' words. */
INLINE uint32x4_t gather_tails(const keccak_x4 *block, size_t half) {
  const uint8x16_t top_bytes = {3, 19, 35, 255, 7, 23, 39, 255, 11, 27, 43, 255, 15, 31, 47, 255};
  uint8x16x3_t rows;
  UNROLL for (size_t i = 0; i < 3; i++) {
    rows.val[i] = (uint8x16_t)row_vector(block, TAIL_LANE + i, half);
  }
  return (uint32x4_t)vqtbl3q_u8(rows, top_bytes);
}

/* -1 where the value is below entry k, judged by the limbs that the entry has. */
INLINE int32x4_t below_entry(uniform value, const rcdt_entry *table, size_t k) {
  int32x4_t borrow = (int32x4_t)vcltq_u32(value.low, vdupq_n_u32(table[k].low));
  if (k >= RCDT_FIRST_WITHOUT_MIDDLE) return borrow;
  borrow = (int32x4_t)vcltq_s32(value.middle + borrow, vdupq_n_s32((int32_t)table[k].middle));
  if (k >= RCDT_FIRST_WITHOUT_HIGH) return borrow;
  return (int32x4_t)vcltq_s32(value.high + borrow, vdupq_n_s32((int32_t)table[k].high));
}

/* From the smallest entry up. Those that lack a limb count only where the value lacks it too. */
INLINE void count_entries_above(int32x4_t y[BATCH], const uniform values[BATCH]) {
  const rcdt_entry *table = vector_table(rcdt);
  UNROLL for (size_t i = 0; i < BATCH; i++) y[i] = vdupq_n_s32(0);
  UNROLL for (size_t k = RCDT_ENTRIES; k > 0; k--) {
    UNROLL for (size_t i = 0; i < BATCH; i++) {
      if (k == RCDT_FIRST_WITHOUT_MIDDLE) y[i] &= (int32x4_t)vceqzq_s32(values[i].middle);
      if (k == RCDT_FIRST_WITHOUT_HIGH) y[i] &= (int32x4_t)vceqzq_s32(values[i].high);
      y[i] -= below_entry(values[i], table, k - 1);
#ifndef __clang__
      /* Keeps gcc from starting all entries at once and spilling their borrows. */
      __asm__ volatile("" : "+w"(y[i]));
#endif
    }
  }
}

void base_sample_block(candidate out[BLOCK_CANDIDATES], const keccak_x4 *block) {
  for (size_t first = 0; first < BLOCK_VECTORS; first += BATCH) {
    uniform values[BATCH];
    int32x4_t signed_prefixes[BATCH], y[BATCH];
    UNROLL for (size_t i = 0; i < BATCH; i++) {
      const bool last_row = i >= BATCH - 2 && first == BLOCK_VECTORS - BATCH;
      const int32x4_t tail = (int32x4_t)(last_row ? gather_tails(block, i % 2)
                                                  : row_vector(block, TAIL_LANE, first + i));
      const int32x4_t middle = (int32x4_t)row_vector(block, MIDDLE_LANE, first + i);
      values[i] =
          (uniform){tail & 0x1ff, middle & INT32_MAX, row_vector(block, LOW_LANE, first + i)};
      signed_prefixes[i] = vsliq_n_s32(tail >> 9, middle >> 31, PREFIX_BITS);
    }
    count_entries_above(y, values);
    UNROLL for (size_t i = 0; i < BATCH; i++) {
      vst1q_s32(out + (first + i) * VI32_LANES, y[i] << PREFIX_BITS ^ signed_prefixes[i]);
    }
  }
}
