/* The vector vocabulary in AVX-512F, without the VL, BW and DQ extensions. */
#pragma once

#define VECTOR_BYTES 64
/* AVX-512F has no 16-bit lanes. Sixteen 32-bit lanes would hold no more residues than AVX2's
 * vectors do, and multiply more slowly. */
#include "backends/avx2/narrow.h"

INLINE const void *vector_table(const void *address) { return address; }

/* Compilers make this one vprolq. */
INLINE vu64 vu64_rotate(vu64 v, unsigned bits) { return v << bits | v >> (64 - bits); }
INLINE vu64 vu64_andnot(vu64 a, vu64 b) { return ~a & b; }

INLINE vu32 vu32_rotate(vu32 v, unsigned bits) { return v << bits | v >> (32 - bits); }

INLINE void vf64_zip(vf64 *a, vf64 *b) {
  const vf64 low = __builtin_shufflevector(*a, *b, 0, 8, 1, 9, 2, 10, 3, 11);
  *b = __builtin_shufflevector(*a, *b, 4, 12, 5, 13, 6, 14, 7, 15);
  *a = low;
}

INLINE void vf64_unzip(vf64 *a, vf64 *b) {
  const vf64 even = __builtin_shufflevector(*a, *b, 0, 2, 4, 6, 8, 10, 12, 14);
  *b = __builtin_shufflevector(*a, *b, 1, 3, 5, 7, 9, 11, 13, 15);
  *a = even;
}

INLINE vf64 vf64_load_repeat(const double *from, size_t count) {
  if (count == 1) return vf64_splat(*from);
  if (count == 2) return (vf64)_mm512_broadcast_f32x4((__m128)_mm_loadu_pd(from));
  if (count == 4) return _mm512_broadcast_f64x4(_mm256_loadu_pd(from));
  return vf64_load(from);
}
