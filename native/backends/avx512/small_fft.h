/* The shared kernels need eight slots to fill a vector, and hand smaller sizes to scalar code. But
 * the tree walk spends many calls on four slots, and these fill a vector too: real parts in its
 * lower half, imaginary parts in its upper half, just as they lie in memory. */
#pragma once

#include "kernels/vector.h"

#include "kernels/scalar/fft_loops.h"

/* `a` times four complex numbers or their conjugates, times a power of two. Scaling and negating a
 * factor are exact, so the bits are those of cplx_mul and cplx_mul_conj. */
INLINE vf64 size8_product(vf64 a, const double *re, const double *im, double scale,
                          bool conjugate) {
  const vf64 signs = (vf64){-1, -1, -1, -1, 1, 1, 1, 1} * (conjugate ? -scale : scale);
  const vf64 swapped = __builtin_shufflevector(a, a, 4, 5, 6, 7, 0, 1, 2, 3);
  return a * (vf64_load_repeat(re, 4) * scale) + swapped * (vf64_load_repeat(im, 4) * signs);
}

INLINE void small_fft_split(double *even, double *odd, const double *whole, unsigned logn) {
  if (UNLIKELY(logn != 4)) {
    scalar_fft_split(even, odd, whole, logn);
    return;
  }
  vf64 x = vf64_load(whole), y = vf64_load(whole + VF64_LANES);
  vf64_unzip(&x, &y);
  vf64_store(odd, size8_product(x - y, fsimd_twiddle_re + 4, fsimd_twiddle_im + 4, 0.5, true));
  vf64_store(even, (x + y) * 0.5);
}

INLINE void small_fft_merge(double *whole, const double *even, const double *odd, unsigned logn) {
  if (UNLIKELY(logn != 4)) {
    scalar_fft_merge(whole, even, odd, logn);
    return;
  }
  const vf64 product =
      size8_product(vf64_load(odd), fsimd_twiddle_re + 4, fsimd_twiddle_im + 4, 1, false);
  vf64 x = vf64_load(even) + product, y = vf64_load(even) - product;
  vf64_zip(&x, &y);
  vf64_store(whole, x);
  vf64_store(whole + VF64_LANES, y);
}

INLINE void small_fft_adjust(double *t0, const double *t1, const double *z1, const double *l_re,
                             const double *l_im, unsigned logn) {
  if (UNLIKELY(logn != 3)) {
    scalar_fft_adjust(t0, t1, z1, l_re, l_im, logn);
    return;
  }
  const vf64 miss = vf64_load(t1) - vf64_load(z1);
  vf64_store(t0, vf64_load(t0) + size8_product(miss, l_re, l_im, 1, false));
}
