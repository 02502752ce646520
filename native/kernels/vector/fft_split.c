/* Split and merge, for any vector width. */
#include "kernels/small_fft.h"
#include "kernels/vector/complex.h"

/* Slots 2u on of `whole` give one vector of `even` and of `odd`, at slot u. */
INLINE void split_vector(double *even, double *odd, size_t out_count, const double *whole,
                         size_t count, size_t u, vcplx w) {
  const vf64 half = vf64_splat(0.5);
  vcplx x = vslot_load(whole, count, 2 * u), y = vslot_load(whole, count, 2 * u + VF64_LANES);
  vcplx_unzip(&x, &y);
  vcplx_unmerge(&x, &y, vcplx_scale(w, half));
  vslot_store(even, out_count, u, vcplx_scale(x, half));
  vslot_store(odd, out_count, u, y);
}

void fft_split(double *even, double *odd, const double *whole, unsigned logn) {
  const size_t half = slot_count(logn - 1);
  if (half < VF64_LANES) {
    small_fft_split(even, odd, whole, logn);
    return;
  }
  for (size_t u = 0; u < half; u += VF64_LANES) {
    split_vector(even, odd, half, whole, 2 * half, u, vtwiddle(half + u, VF64_LANES));
  }
}

void fft_merge(double *whole, const double *even, const double *odd, unsigned logn) {
  const size_t half = slot_count(logn - 1);
  if (half < VF64_LANES) {
    small_fft_merge(whole, even, odd, logn);
    return;
  }
  for (size_t u = 0; u < half; u += VF64_LANES) {
    vcplx x = vslot_load(even, half, u), y = vslot_load(odd, half, u);
    vcplx_merge(&x, &y, vtwiddle(half + u, VF64_LANES));
    vcplx_zip(&x, &y);
    vslot_store(whole, 2 * half, 2 * u, x);
    vslot_store(whole, 2 * half, 2 * u + VF64_LANES, y);
  }
}

void fft_split_level(double *even, double *odd, const double *first, const double *second,
                     unsigned logm, unsigned logn) {
  const size_t count = slot_count(logn), period = slot_count(logm - 1);
  const double *re = fsimd_twiddle_re + period, *im = fsimd_twiddle_im + period;
  /* Runs shorter than a vector share one vector of repeated twiddles. */
  double repeated[2][VF64_LANES];
  if (period < VF64_LANES) {
    for (size_t i = 0; i < VF64_LANES; i++) {
      repeated[0][i] = re[i & (period - 1)];
      repeated[1][i] = im[i & (period - 1)];
    }
    re = repeated[0];
    im = repeated[1];
  }
  for (size_t u = 0; u < count / 2; u += VF64_LANES) {
    const vcplx w = {vf64_load(re + (u & (period - 1))), vf64_load(im + (u & (period - 1)))};
    split_vector(even, odd, count, first, count, u, w);
    split_vector(even + count / 2, odd + count / 2, count, second, count, u, w);
  }
}
