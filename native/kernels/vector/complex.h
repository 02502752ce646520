/* A vector of complex numbers. Lane by lane, each operation is its namesake in kernels/complex.h.
 */
#pragma once

#include "kernels/vector.h"

#include "kernels/complex.h"

typedef struct {
  vf64 re, im;
} vcplx;

INLINE vcplx vslot_load(const double *slots, size_t count, size_t index) {
  return (vcplx){vf64_load(slots + index), vf64_load(slots + count + index)};
}

INLINE void vslot_store(double *slots, size_t count, size_t index, vcplx value) {
  vf64_store(slots + index, value.re);
  vf64_store(slots + count + index, value.im);
}

/* `count` twiddles from `index` on, repeated to fill the vector. */
INLINE vcplx vtwiddle(size_t index, size_t count) {
  return (vcplx){vf64_load_repeat(fsimd_twiddle_re + index, count),
                 vf64_load_repeat(fsimd_twiddle_im + index, count)};
}

INLINE vcplx vcplx_add(vcplx a, vcplx b) { return (vcplx){a.re + b.re, a.im + b.im}; }
INLINE vcplx vcplx_sub(vcplx a, vcplx b) { return (vcplx){a.re - b.re, a.im - b.im}; }
INLINE vcplx vcplx_scale(vcplx a, vf64 s) { return (vcplx){a.re * s, a.im * s}; }

INLINE vcplx vcplx_mul(vcplx a, vcplx b) {
  return (vcplx){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

INLINE vcplx vcplx_mul_conj(vcplx a, vcplx b) {
  return (vcplx){a.re * b.re + a.im * b.im, a.im * b.re - a.re * b.im};
}

INLINE void vcplx_merge(vcplx *x, vcplx *y, vcplx w) {
  const vcplx product = vcplx_mul(*y, w);
  *y = vcplx_sub(*x, product);
  *x = vcplx_add(*x, product);
}

INLINE void vcplx_unmerge(vcplx *x, vcplx *y, vcplx w) {
  const vcplx difference = vcplx_sub(*x, *y);
  *x = vcplx_add(*x, *y);
  *y = vcplx_mul_conj(difference, w);
}

INLINE void vcplx_zip(vcplx *a, vcplx *b) {
  vf64_zip(&a->re, &b->re);
  vf64_zip(&a->im, &b->im);
}

INLINE void vcplx_unzip(vcplx *a, vcplx *b) {
  vf64_unzip(&a->re, &b->re);
  vf64_unzip(&a->im, &b->im);
}
