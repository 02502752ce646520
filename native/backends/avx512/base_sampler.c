/* BaseSampler on sixteen candidates at once: two rows of a block are one load. Borrows live in
 * mask registers, where each picks between the next limb and that limb less one. */
#include "kernels/base_sampler.h"

#include "kernels/vector.h"

INLINE vu32 load_two_rows(const keccak_x4 *block, size_t lane) {
  return (vu32)vi32_load((const uint8_t *)block + lane * sizeof block->lanes[0]);
}

/* In the low 24 bits. The last row collects the top bytes of the first three. */
INLINE vu32 two_tails(const keccak_x4 *block, size_t row) {
  if (row + 2 < BLOCK_ROWS) return load_two_rows(block, TAIL_LANE + row);
  /* A load that starts one lane early has the wanted row in its upper half. */
  vu32 collected = {0};
  UNROLL for (size_t i = 0; i < 3; i++) {
    collected |= load_two_rows(block, TAIL_LANE + i - 1) >> 24 << 8 * i;
  }
  const vu32 own = load_two_rows(block, TAIL_LANE + row);
  return (vu32)_mm512_mask_blend_epi32(0xff00, (__m512i)own, (__m512i)collected);
}

/* The lanes where limb - borrow < bound. Both are below 2^31. */
INLINE __mmask16 borrow_from(vi32 limb, __mmask16 borrow, uint32_t bound) {
  const __m512i reduced = _mm512_mask_blend_epi32(borrow, (__m512i)limb, (__m512i)(limb - 1));
  return _mm512_cmplt_epi32_mask(reduced, _mm512_set1_epi32((int)bound));
}

INLINE __m512i keep_where_zero(__m512i count, vi32 limb) {
  return _mm512_maskz_mov_epi32(_mm512_testn_epi32_mask((__m512i)limb, (__m512i)limb), count);
}

/* From the smallest entry up, so that entries whose upper limbs are zero share those limbs' tests.
 */
INLINE vi32 entries_above(vi32 high, vi32 middle, vu32 low) {
  __m512i count = _mm512_setzero_si512();
  UNROLL for (int k = RCDT_ENTRIES - 1; k >= 0; k--) {
    __mmask16 borrow = _mm512_cmplt_epu32_mask((__m512i)low, _mm512_set1_epi32((int)rcdt[k].low));
    if (k < RCDT_FIRST_WITHOUT_MIDDLE) borrow = borrow_from(middle, borrow, rcdt[k].middle);
    if (k < RCDT_FIRST_WITHOUT_HIGH) borrow = borrow_from(high, borrow, rcdt[k].high);
    count = _mm512_mask_add_epi32(count, borrow, count, _mm512_set1_epi32(1));
    if (k == RCDT_FIRST_WITHOUT_MIDDLE) count = keep_where_zero(count, middle);
    if (k == RCDT_FIRST_WITHOUT_HIGH) count = keep_where_zero(count, high);
  }
  return (vi32)count;
}

void base_sample_block(candidate out[BLOCK_CANDIDATES], const keccak_x4 *block) {
  UNROLL for (size_t row = 0; row < BLOCK_ROWS; row += 2) {
    const vi32 middle = (vi32)load_two_rows(block, MIDDLE_LANE + row);
    const vi32 tail = (vi32)two_tails(block, row);
    const vi32 y =
        entries_above(tail & 0x1ff, middle & INT32_MAX, load_two_rows(block, LOW_LANE + row));
    vi32_store(out + row * ROW_CANDIDATES,
               (vi32)((vu32)(y ^ middle >> 31) << PREFIX_BITS) | (tail >> 9 & PREFIX_MASK));
  }
}
