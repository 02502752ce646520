/* The vector vocabulary in SSE2, which every x86-64 processor has. */
#pragma once

#include <emmintrin.h>

#include "kernels/vector/width_128.h"

INLINE const void *vector_table(const void *address) { return address; }

INLINE vu64 vu64_rotate(vu64 v, unsigned bits) { return v << bits | v >> (64 - bits); }
INLINE vu64 vu64_andnot(vu64 a, vu64 b) { return ~a & b; }

INLINE vu32 vu32_rotate(vu32 v, unsigned bits) {
  if (bits == 16) return (vu32)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)v, 0xb1), 0xb1);
  return v << bits | v >> (32 - bits);
}

/* SSE2 has no rounding instruction: round to nearest by addition, then step back if that rose. */
INLINE double f64_floor(double x) {
  const vf64 v = vf64_splat(x), nearest = (v + 0x1.8p52) - 0x1.8p52;
  return (nearest - _mm_and_pd(_mm_cmpgt_pd(nearest, v), _mm_set1_pd(1.0)))[0];
}
INLINE uint32_t narrow_f32_greater_bits(narrow_f32 a, narrow_f32 b) {
  return (uint32_t)_mm_movemask_ps(_mm_cmpgt_ps(a, b));
}

/* SSE2 has no rounding product: join the halves of the full one. */
INLINE vi16 vi16_mul_round(vi16 a, vi16 b) {
  const __m128i high = _mm_mulhi_epi16((__m128i)a, (__m128i)b);
  const __m128i next_two_bits = _mm_srli_epi16(_mm_mullo_epi16((__m128i)a, (__m128i)b), 14);
  return (vi16)_mm_add_epi16(_mm_add_epi16(high, high),
                             _mm_avg_epu16(next_two_bits, _mm_setzero_si128()));
}
