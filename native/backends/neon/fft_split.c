/* Split and merge over the compact twiddle table, eight slots at a time. */
#include "backends/neon/slot_columns.h"
#include "backends/neon/twiddles.h"
#include "kernels/scalar/fft_loops.h"

/* Four slots of a half, where `first` is slots 0 and 2 and `second` is slots 1 and 3. */
INLINE void store_alternating(double *slots, size_t count, vcplx first, vcplx second) {
  vst2q_f64(slots, ((float64x2x2_t){{first.re, second.re}}));
  vst2q_f64(slots + count, ((float64x2x2_t){{first.im, second.im}}));
}

INLINE void load_alternating(vcplx *first, vcplx *second, const double *slots, size_t count) {
  const float64x2x2_t re = vld2q_f64(slots), im = vld2q_f64(slots + count);
  *first = (vcplx){re.val[0], im.val[0]};
  *second = (vcplx){re.val[1], im.val[1]};
}

/* Eight slots of `whole` give four of each half. Outputs 0 and 2 have the twiddles w. Outputs 1 and
 * 3 have i w, unless `one_twiddle` says that w serves all. */
INLINE void split_eight(double *even, double *odd, size_t out_count, const double *whole,
                        size_t count, vcplx w, bool one_twiddle) {
  const vf64 half = vf64_splat(0.5);
  vcplx v[4];
  columns_load(v, whole, count);
  compact_unmerge(&v[0], &v[1], vcplx_scale(w, half), false);
  compact_unmerge(&v[2], &v[3], vcplx_scale(w, half), !one_twiddle);
  store_alternating(even, out_count, vcplx_scale(v[0], half), vcplx_scale(v[2], half));
  store_alternating(odd, out_count, v[1], v[3]);
}

void fft_split(double *even, double *odd, const double *whole, unsigned logn) {
  const size_t half = slot_count(logn - 1);
  if (half < 4) {
    scalar_fft_split(even, odd, whole, logn);
    return;
  }
  for (size_t k = half / 2; k < half; k += 2, even += 4, odd += 4, whole += 8) {
    split_eight(even, odd, half, whole, 2 * half, compact_pair(k), false);
  }
}

void fft_merge(double *whole, const double *even, const double *odd, unsigned logn) {
  const size_t half = slot_count(logn - 1);
  if (half < 4) {
    scalar_fft_merge(whole, even, odd, logn);
    return;
  }
  for (size_t k = half / 2; k < half; k += 2, even += 4, odd += 4, whole += 8) {
    const vcplx w = compact_pair(k);
    vcplx v[4];
    load_alternating(&v[0], &v[2], even, half);
    load_alternating(&v[1], &v[3], odd, half);
    compact_merge(&v[0], &v[1], w, false);
    compact_merge(&v[2], &v[3], w, true);
    columns_store(whole, 2 * half, v);
  }
}

/* Splits the runs of one input, each of 2 `period` slots, into the first halves of the outputs. */
static void split_runs(double *even, double *odd, const double *runs, size_t count, size_t period) {
  const double *const end = runs + count;
  if (period == 1) {
    const vcplx w = times_i(compact_splat(0));
    for (; runs < end; even += 4, odd += 4, runs += 8)
      split_eight(even, odd, count, runs, count, w, true);
    return;
  }
  for (size_t u = 0; runs < end; u += 4, even += 4, odd += 4, runs += 8) {
    const vcplx w =
        period == 2 ? compact_splat(1) : compact_pair((period + (u & (period - 1))) / 2);
    split_eight(even, odd, count, runs, count, w, false);
  }
}

void fft_split_level(double *even, double *odd, const double *first, const double *second,
                     unsigned logm, unsigned logn) {
  const size_t count = slot_count(logn);
  split_runs(even, odd, first, count, slot_count(logm - 1));
  split_runs(even + count / 2, odd + count / 2, second, count, slot_count(logm - 1));
}
