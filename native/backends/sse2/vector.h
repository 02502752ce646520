/* The vector vocabulary in SSE2, which every x86-64 processor has. */
#pragma once

#include <emmintrin.h>

#include "kernels/vector/width_128.h"

INLINE const void *vector_table(const void *address) { return address; }
enum { ACCEPT_VECTORS = 2 };

INLINE vu64 vu64_rotate(vu64 v, unsigned bits) { return v << bits | v >> (64 - bits); }
INLINE vu64 vu64_andnot(vu64 a, vu64 b) { return ~a & b; }

/* SSE2 has no rounding instruction: round to nearest by addition, then step back if that went up.
 */
INLINE vf64 vf64_floor(vf64 v) {
  const vf64 nearest = (v + 0x1.8p52) - 0x1.8p52;
  return nearest - _mm_and_pd(_mm_cmpgt_pd(nearest, v), _mm_set1_pd(1.0));
}
INLINE uint32_t vf64_greater_bits(vf64 a, vf64 b) {
  return (uint32_t)_mm_movemask_pd(_mm_cmpgt_pd(a, b));
}

INLINE void vi32_to_f64(vi32 v, vf64 *low, vf64 *high) {
  *low = _mm_cvtepi32_pd((__m128i)v);
  *high = _mm_cvtepi32_pd(_mm_shuffle_epi32((__m128i)v, 0xee));
}
INLINE vi32 vi32_square(vi32 v) { return (vi32)_mm_mullo_epi16((__m128i)v, (__m128i)v); }

/* SSE2 has no rounding product: join the halves of the full one. */
INLINE vi16 vi16_mul_round(vi16 a, vi16 b) {
  const __m128i high = _mm_mulhi_epi16((__m128i)a, (__m128i)b);
  const __m128i next_two_bits = _mm_srli_epi16(_mm_mullo_epi16((__m128i)a, (__m128i)b), 14);
  return (vi16)_mm_add_epi16(_mm_add_epi16(high, high),
                             _mm_avg_epu16(next_two_bits, _mm_setzero_si128()));
}
