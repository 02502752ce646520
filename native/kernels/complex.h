/* Complex numbers, with each operation grouped as the one operation order demands. */
#pragma once

#include "kernels/fp.h"

#include "core/tables.h"

typedef struct {
  double re, im;
} cplx;

/* A polynomial in FFT form is `count` real parts followed by `count` imaginary parts. */
INLINE cplx slot_load(const double *slots, size_t count, size_t index) {
  return (cplx){slots[index], slots[count + index]};
}

INLINE void slot_store(double *slots, size_t count, size_t index, cplx value) {
  slots[index] = value.re;
  slots[count + index] = value.im;
}

INLINE size_t slot_count(unsigned logn) { return (size_t)1 << (logn - 1); }
INLINE cplx twiddle(size_t index) {
  return (cplx){fsimd_twiddle_re[index], fsimd_twiddle_im[index]};
}

INLINE cplx cplx_add(cplx a, cplx b) { return (cplx){fp_add(a.re, b.re), fp_add(a.im, b.im)}; }
INLINE cplx cplx_sub(cplx a, cplx b) { return (cplx){fp_sub(a.re, b.re), fp_sub(a.im, b.im)}; }
INLINE cplx cplx_conj(cplx a) { return (cplx){a.re, fp_neg(a.im)}; }
INLINE cplx cplx_half(cplx a) { return (cplx){fp_half(a.re), fp_half(a.im)}; }
INLINE cplx cplx_scale(cplx a, double s) { return (cplx){fp_mul(a.re, s), fp_mul(a.im, s)}; }
INLINE double cplx_norm(cplx a) { return fp_add(fp_mul(a.re, a.re), fp_mul(a.im, a.im)); }

INLINE cplx cplx_mul(cplx a, cplx b) {
  return (cplx){fp_sub(fp_mul(a.re, b.re), fp_mul(a.im, b.im)),
                fp_add(fp_mul(a.re, b.im), fp_mul(a.im, b.re))};
}

/* a times the conjugate of b. */
INLINE cplx cplx_mul_conj(cplx a, cplx b) {
  return (cplx){fp_add(fp_mul(a.re, b.re), fp_mul(a.im, b.im)),
                fp_sub(fp_mul(a.im, b.re), fp_mul(a.re, b.im))};
}

/* (x, y) becomes (x + y, x - y). */
INLINE void cplx_add_sub(cplx *x, cplx *y) {
  fp_add_sub(&x->re, &y->re);
  fp_add_sub(&x->im, &y->im);
}
