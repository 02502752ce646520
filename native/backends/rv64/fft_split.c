/* Split and merge, two steps at a time on one twiddle. */
#include "kernels/scalar/fft_loops.h"
#include "backends/rv64/butterflies.h"

/* Four slots of `whole` give two of each half. With `twins`, both steps take the same twiddle. */
INLINE void split_four(double *even, double *odd, size_t out_count, const double *whole,
                       size_t count, cplx half_w, bool twins) {
  cplx v[4];
  UNROLL for (size_t i = 0; i < 4; i++) v[i] = slot_load(whole, count, i);
  UNROLL for (size_t i = 0; i < 2; i++) {
    block_step(&v[2 * i], &v[2 * i + 1], half_w, twins ? 0 : i, true);
    slot_store(even, out_count, i, cplx_half(v[2 * i]));
    slot_store(odd, out_count, i, v[2 * i + 1]);
  }
}

void fft_split(double *even, double *odd, const double *whole, unsigned logn) {
  if (UNLIKELY(logn == 2)) {
    scalar_fft_split(even, odd, whole, 2);
    return;
  }
  const size_t half = slot_count(logn - 1);
  for (size_t u = 0; u < half; u += 2) {
    split_four(even + u, odd + u, half, whole + 2 * u, 2 * half, cplx_half(twiddle(half + u)),
               false);
  }
}

void fft_merge(double *whole, const double *even, const double *odd, unsigned logn) {
  if (UNLIKELY(logn == 2)) {
    scalar_fft_merge(whole, even, odd, 2);
    return;
  }
  const size_t half = slot_count(logn - 1);
  for (size_t u = 0; u < half; u += 2) {
    const cplx w = twiddle(half + u);
    cplx v[4];
    UNROLL for (size_t i = 0; i < 4; i++) v[i] = slot_load((i % 2 ? odd : even) + u, half, i / 2);
    UNROLL for (size_t i = 0; i < 2; i++) block_step(&v[2 * i], &v[2 * i + 1], w, i, false);
    UNROLL for (size_t i = 0; i < 4; i++) slot_store(whole + 2 * u, 2 * half, i, v[i]);
  }
}

/* Each twiddle is loaded and halved once, for its place in every run. */
INLINE void split_runs(double *even, double *odd, const double *whole, size_t count, size_t period,
                       bool twins) {
  const size_t step = twins ? 2 : period;
  for (size_t place = 0; place < step; place += 2) {
    const cplx half_w = cplx_half(twiddle(period + place));
    for (size_t u = place; u < count / 2; u += step) {
      split_four(even + u, odd + u, count, whole + 2 * u, count, half_w, twins);
    }
  }
}

void fft_split_level(double *even, double *odd, const double *first, const double *second,
                     unsigned logm, unsigned logn) {
  const size_t count = slot_count(logn);
  for (size_t at = 0; at < count; at += count / 2) {
    const double *whole = at == 0 ? first : second;
    if (logm == 2) {
      split_runs(even + at, odd + at, whole, count, 1, true);
    } else {
      split_runs(even + at, odd + at, whole, count, slot_count(logm - 1), false);
    }
  }
}
