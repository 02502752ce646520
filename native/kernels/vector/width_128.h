/* The shuffles of every 128-bit backend. Compilers map these patterns to single instructions. */
#pragma once

#define VECTOR_BYTES 16
#define NARROW_BYTES 16
#include "kernels/vector/types.h"

INLINE void vf64_zip(vf64 *a, vf64 *b) {
  const vf64 low = __builtin_shufflevector(*a, *b, 0, 2);
  *b = __builtin_shufflevector(*a, *b, 1, 3);
  *a = low;
}

INLINE void vf64_unzip(vf64 *a, vf64 *b) { vf64_zip(a, b); }

INLINE vf64 vf64_load_repeat(const double *from, size_t count) {
  return count == 1 ? vf64_splat(*from) : vf64_load(from);
}

INLINE void vi16_zip(vi16 *a, vi16 *b) {
  const vi16 low = __builtin_shufflevector(*a, *b, 0, 8, 1, 9, 2, 10, 3, 11);
  *b = __builtin_shufflevector(*a, *b, 4, 12, 5, 13, 6, 14, 7, 15);
  *a = low;
}

INLINE void vi16_unzip(vi16 *a, vi16 *b) {
  const vi16 even = __builtin_shufflevector(*a, *b, 0, 2, 4, 6, 8, 10, 12, 14);
  *b = __builtin_shufflevector(*a, *b, 1, 3, 5, 7, 9, 11, 13, 15);
  *a = even;
}

INLINE vi16 vi16_reverse(vi16 v) { return __builtin_shufflevector(v, v, 7, 6, 5, 4, 3, 2, 1, 0); }

INLINE vi16 vi16_load_repeat(const int16_t *from, size_t count) {
  if (count == 1) return vi16_splat(*from);
  if (count == 8) return vi16_load(from);
  if (count == 4) return (vi16)vu64_splat(load_le64((const uint8_t *)from));
  int32_t pair;
  copy_bytes(&pair, from, sizeof pair);
  return (vi16)vi32_splat(pair);
}
