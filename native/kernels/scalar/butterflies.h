/* kernels/butterflies.h, one operation at a time. */
#pragma once

#include "kernels/complex.h"

INLINE void cplx_merge(cplx *x, cplx *y, cplx w) {
  *y = cplx_mul(*y, w);
  cplx_add_sub(x, y);
}

INLINE void cplx_unmerge(cplx *x, cplx *y, cplx w) {
  cplx_add_sub(x, y);
  *y = cplx_mul_conj(*y, w);
}

/* Neither part of a split's twiddle is zero, so software need only lower the exponent. */
INLINE double half_of_twiddle(double part) {
  return FP_IN_SOFTWARE ? fp_from_bits(fp_bits(part) - (UINT64_C(1) << 52)) : fp_half(part);
}

/* Halving the twiddle is exact, and takes one product off the tree walk's critical path. */
INLINE void cplx_split(cplx *x, cplx *y, cplx w) {
  cplx_unmerge(x, y, (cplx){half_of_twiddle(w.re), half_of_twiddle(w.im)});
  *x = cplx_half(*x);
}

INLINE cplx cplx_adjust(cplx t0, cplx t1, cplx z1, cplx l) {
  return cplx_add(t0, cplx_mul(cplx_sub(t1, z1), l));
}
