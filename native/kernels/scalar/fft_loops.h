/* The FFT family as the specification writes it. Vector backends use these for the sizes that do
 * not fill a vector. kernels/fft.h has the contracts. */
#pragma once

#include "kernels/butterflies.h"
#include "kernels/fft.h"

static inline void scalar_fft_forward(double *a, unsigned logn) {
  const size_t count = slot_count(logn);
  for (size_t blocks = 1, gap = count / 2; gap > 0; blocks *= 2, gap /= 2) {
    for (size_t u = 0; u < blocks; u++) {
      const cplx w = twiddle(blocks + u);
      for (size_t j = 2 * gap * u; j < 2 * gap * u + gap; j++) {
        cplx x = slot_load(a, count, j), y = slot_load(a, count, j + gap);
        cplx_merge(&x, &y, w);
        slot_store(a, count, j, x);
        slot_store(a, count, j + gap, y);
      }
    }
  }
}

static inline void scalar_fft_inverse(double *a, unsigned logn) {
  const size_t count = slot_count(logn);
  for (size_t blocks = count / 2, gap = 1; blocks > 0; blocks /= 2, gap *= 2) {
    for (size_t u = 0; u < blocks; u++) {
      const cplx w = twiddle(blocks + u);
      for (size_t j = 2 * gap * u; j < 2 * gap * u + gap; j++) {
        cplx x = slot_load(a, count, j), y = slot_load(a, count, j + gap);
        cplx_unmerge(&x, &y, w);
        slot_store(a, count, j, x);
        slot_store(a, count, j + gap, y);
      }
    }
  }
  const double scale = fp_power_of_two(1 - (int)logn);
  for (size_t j = 0; j < 2 * count; j++) a[j] = fp_mul(a[j], scale);
}

static inline void scalar_fft_multiply(double *out, const double *a, const double *b, double scale,
                                       unsigned logn) {
  const size_t count = slot_count(logn);
  for (size_t j = 0; j < count; j++) {
    const cplx product = cplx_mul(slot_load(a, count, j), slot_load(b, count, j));
    slot_store(out, count, j, cplx_scale(product, scale));
  }
}

static inline void scalar_fft_dot(double *out, const double *a, const double *b, const double *c,
                                  const double *d, unsigned logn) {
  const size_t count = slot_count(logn);
  for (size_t j = 0; j < count; j++) {
    const cplx ab = cplx_mul_conj(slot_load(a, count, j), slot_load(b, count, j));
    const cplx cd = cplx_mul_conj(slot_load(c, count, j), slot_load(d, count, j));
    slot_store(out, count, j, cplx_add(ab, cd));
  }
}

/* a is real in theory, but its rounding residue is part of the operation order. */
static inline void scalar_fft_ldl(double *l, double *e, const double *a, const double *c,
                                  const double *d, unsigned logn) {
  const size_t count = slot_count(logn);
  for (size_t j = 0; j < count; j++) {
    const cplx aj = slot_load(a, count, j), cj = slot_load(c, count, j),
               dj = slot_load(d, count, j);
    const cplx m = cplx_mul_conj(cj, cplx_scale(aj, fp_div(1.0, cplx_norm(aj))));
    slot_store(l, count, j, cplx_conj(m));
    slot_store(e, count, j, cplx_sub(dj, cplx_mul_conj(m, cj)));
  }
}

static inline void scalar_fft_adjust(double *t0, const double *t1, const double *z1,
                                     const double *l_re, const double *l_im, unsigned logn) {
  const size_t count = slot_count(logn);
  for (size_t j = 0; j < count; j++) {
    slot_store(t0, count, j,
               cplx_adjust(slot_load(t0, count, j), slot_load(t1, count, j),
                           slot_load(z1, count, j), (cplx){l_re[j], l_im[j]}));
  }
}

/* Splits the `count` slots of `whole`, in runs of 2 `period`, into buffers of `out_count` slots. */
static inline void scalar_split_runs(double *even, double *odd, size_t out_count,
                                     const double *whole, size_t count, size_t period) {
  for (size_t u = 0; u < count / 2; u++) {
    cplx x = slot_load(whole, count, 2 * u), y = slot_load(whole, count, 2 * u + 1);
    cplx_split(&x, &y, twiddle(period + (u & (period - 1))));
    slot_store(even, out_count, u, x);
    slot_store(odd, out_count, u, y);
  }
}

static inline void scalar_fft_split(double *even, double *odd, const double *whole, unsigned logn) {
  const size_t half = slot_count(logn - 1);
  scalar_split_runs(even, odd, half, whole, 2 * half, half);
}

static inline void scalar_fft_merge(double *whole, const double *even, const double *odd,
                                    unsigned logn) {
  const size_t half = slot_count(logn - 1);
  for (size_t u = 0; u < half; u++) {
    cplx x = slot_load(even, half, u), y = slot_load(odd, half, u);
    cplx_merge(&x, &y, twiddle(half + u));
    slot_store(whole, 2 * half, 2 * u, x);
    slot_store(whole, 2 * half, 2 * u + 1, y);
  }
}
