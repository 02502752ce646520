/* Split and merge at every size. Segment loads and stores part and join the even and odd slots. */
#include "backends/rvv/complex_lanes.h"
#include "kernels/fft.h"

INLINE void split_vector(sink even, sink odd, source whole, vcplx half_w, size_t vl) {
  vcplx x, y;
  vcplx_load_pairs(&x, &y, whole, vl);
  vcplx_step(&x, &y, half_w, true, vl);
  vcplx_store(even, vcplx_scale(x, 0.5, vl), vl);
  vcplx_store(odd, y, vl);
}

void fft_split(double *even, double *odd, const double *whole, unsigned logn) {
  const size_t half = slot_count(logn - 1), vl = real_lanes(half);
  for (size_t u = 0; u < half; u += vl) {
    split_vector(to_slot(even, half, u), to_slot(odd, half, u), from_slot(whole, 2 * half, 2 * u),
                 vcplx_scale(vcplx_load(from_twiddle(half + u), vl), 0.5, vl), vl);
  }
}

void fft_merge(double *whole, const double *even, const double *odd, unsigned logn) {
  const size_t half = slot_count(logn - 1), vl = real_lanes(half);
  for (size_t u = 0; u < half; u += vl) {
    vcplx x = vcplx_load(from_slot(even, half, u), vl), y = vcplx_load(from_slot(odd, half, u), vl);
    vcplx_step(&x, &y, vcplx_load(from_twiddle(half + u), vl), false, vl);
    vcplx_store_pairs(to_slot(whole, 2 * half, 2 * u), x, y, vl);
  }
}

/* Each vector of twiddles is loaded once, for its place in every run. Short runs repeat within it.
 */
void fft_split_level(double *even, double *odd, const double *first, const double *second,
                     unsigned logm, unsigned logn) {
  const size_t count = slot_count(logn), half = count / 2, period = slot_count(logm - 1);
  const size_t vl = real_lanes(half), step = period > vl ? period : vl;
  const vuint64m1_t offsets = __riscv_vsll(__riscv_vand(lane_numbers(vl), period - 1, vl), 3, vl);
  for (size_t place = 0; place < step; place += vl) {
    const vcplx half_w =
        vcplx_scale(vcplx_gather(from_twiddle(period + place), offsets, vl), 0.5, vl);
    for (size_t u = place; u < half; u += step) {
      split_vector(to_slot(even, count, u), to_slot(odd, count, u), from_slot(first, count, 2 * u),
                   half_w, vl);
      split_vector(to_slot(even, count, half + u), to_slot(odd, count, half + u),
                   from_slot(second, count, 2 * u), half_w, vl);
    }
  }
}
