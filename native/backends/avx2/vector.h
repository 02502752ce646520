/* The vector vocabulary in AVX2. */
#pragma once

#define VECTOR_BYTES 32
#include "backends/avx2/narrow.h"

/* gcc broadcasts a known constant through a general register, which costs more than a load. */
INLINE const void *vector_table(const void *address) { return hide_address(address); }

/* Compilers turn the rotations by 8 and 56 into byte shuffles. */
INLINE vu64 vu64_rotate(vu64 v, unsigned bits) { return v << bits | v >> (64 - bits); }
INLINE vu64 vu64_andnot(vu64 a, vu64 b) { return ~a & b; }

INLINE vu32 vu32_rotate(vu32 v, unsigned bits) {
  if (bits % 8 != 0) return v << bits | v >> (32 - bits);
  const vu32 bytes = {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c,
                      0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c};
  return (vu32)_mm256_shuffle_epi8((__m256i)v, (__m256i)(bytes << bits | bytes >> (32 - bits)));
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
