/* The narrow part of the vocabulary, in 256-bit vectors, which AVX-512F shares. */
#pragma once

#include <immintrin.h>

#define NARROW_BYTES 32
#include "kernels/vector/types.h"

INLINE double f64_floor(double x) { return _mm_cvtsd_f64(_mm_floor_pd(_mm_set1_pd(x))); }

INLINE uint32_t narrow_f32_greater_bits(narrow_f32 a, narrow_f32 b) {
  return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_GT_OQ));
}

INLINE vi16 vi16_mul_round(vi16 a, vi16 b) {
  return (vi16)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
}

INLINE void vi16_zip(vi16 *a, vi16 *b) {
  const __m256i low = _mm256_unpacklo_epi16((__m256i)*a, (__m256i)*b);
  const __m256i high = _mm256_unpackhi_epi16((__m256i)*a, (__m256i)*b);
  *a = (vi16)_mm256_permute2x128_si256(low, high, 0x20);
  *b = (vi16)_mm256_permute2x128_si256(low, high, 0x31);
}

INLINE void vi16_unzip(vi16 *a, vi16 *b) {
  const __m256i evens_first = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));
  const __m256i low =
      _mm256_shuffle_epi8(_mm256_permute2x128_si256((__m256i)*a, (__m256i)*b, 0x20), evens_first);
  const __m256i high =
      _mm256_shuffle_epi8(_mm256_permute2x128_si256((__m256i)*a, (__m256i)*b, 0x31), evens_first);
  *a = (vi16)_mm256_unpacklo_epi64(low, high);
  *b = (vi16)_mm256_unpackhi_epi64(low, high);
}

INLINE vi16 vi16_reverse(vi16 v) {
  return __builtin_shufflevector(v, v, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
}

INLINE vi16 vi16_load_repeat(const int16_t *from, size_t count) {
  if (count == 1) return vi16_splat(*from);
  if (count == 2) return (vi16)_mm256_broadcastd_epi32(_mm_loadu_si32(from));
  if (count == 4) return (vi16)_mm256_broadcastq_epi64(_mm_loadu_si64(from));
  if (count == 8) return (vi16)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)from));
  return vi16_load(from);
}
