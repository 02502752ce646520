/* The vector vocabulary in AVX2. */
#pragma once

#define VECTOR_BYTES 32
#include "backends/avx2/vector_i16.h"

/* gcc broadcasts a known constant through a general register, which costs more than a load. */
INLINE const void *vector_table(const void *address) { return hide_address(address); }
enum { ACCEPT_VECTORS = 1 };

/* Compilers turn the rotations by 8 and 56 into byte shuffles. */
INLINE vu64 vu64_rotate(vu64 v, unsigned bits) { return v << bits | v >> (64 - bits); }
INLINE vu64 vu64_andnot(vu64 a, vu64 b) { return ~a & b; }

INLINE vf64 vf64_floor(vf64 v) { return _mm256_floor_pd(v); }
INLINE uint32_t vf64_greater_bits(vf64 a, vf64 b) {
  return (uint32_t)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_GT_OQ));
}

INLINE void vf64_zip(vf64 *a, vf64 *b) {
  const vf64 low = _mm256_unpacklo_pd(*a, *b);
  const vf64 high = _mm256_unpackhi_pd(*a, *b);
  *a = _mm256_permute2f128_pd(low, high, 0x20);
  *b = _mm256_permute2f128_pd(low, high, 0x31);
}

INLINE void vf64_unzip(vf64 *a, vf64 *b) {
  const vf64 low = _mm256_permute2f128_pd(*a, *b, 0x20);
  const vf64 high = _mm256_permute2f128_pd(*a, *b, 0x31);
  *a = _mm256_unpacklo_pd(low, high);
  *b = _mm256_unpackhi_pd(low, high);
}

INLINE vf64 vf64_load_repeat(const double *from, size_t count) {
  if (count == 1) return vf64_splat(*from);
  if (count == 2) return (vf64){from[0], from[1], from[0], from[1]};
  return vf64_load(from);
}

INLINE void vi32_to_f64(vi32 v, vf64 *low, vf64 *high) {
  *low = _mm256_cvtepi32_pd(_mm256_castsi256_si128((__m256i)v));
  *high = _mm256_cvtepi32_pd(_mm256_extracti128_si256((__m256i)v, 1));
}
INLINE vi32 vi32_square(vi32 v) { return (vi32)_mm256_mullo_epi16((__m256i)v, (__m256i)v); }
