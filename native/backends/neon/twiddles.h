/* The compact twiddle table of Nguyen and Gaj, "Fast Falcon Signature Generation and Verification
 * Using ARMv8 NEON Instructions". Each odd twiddle is i times the even one before it, so only the
 * even ones are stored. The factor i swaps parts and changes a sign, which is exact, and the
 * butterflies absorb it: their results differ from the plain ones at most in the sign of a zero. */
#pragma once

#include "kernels/vector/complex.h"

#define COMPACT_TWIDDLES OWN(compact_twiddles)

/* Entry k is twiddle 2k of core/tables.h, as (re, im). Entry 0 is twiddle 1, divided by i. */
extern const double COMPACT_TWIDDLES[MAX_N / 4][2];

/* Entry k in both lanes. Products take it straight from a lane of the load. */
INLINE vcplx compact_splat(size_t k) {
  const float64x2_t w = vld1q_f64(COMPACT_TWIDDLES[k]);
  return (vcplx){vdupq_laneq_f64(w, 0), vdupq_laneq_f64(w, 1)};
}

/* Entries k and k + 1. */
INLINE vcplx compact_pair(size_t k) {
  const float64x2x2_t w = vld2q_f64(COMPACT_TWIDDLES[k]);
  return (vcplx){w.val[0], w.val[1]};
}

INLINE vcplx times_i(vcplx w) { return (vcplx){-w.im, w.re}; }

/* vcplx_merge, with the twiddle w or, if `odd`, i w. */
INLINE void compact_merge(vcplx *x, vcplx *y, vcplx w, bool odd) {
  if (!odd) {
    vcplx_merge(x, y, w);
    return;
  }
  const vcplx product = vcplx_mul(*y, w);
  *y = (vcplx){x->re + product.im, x->im - product.re};
  *x = (vcplx){x->re - product.im, x->im + product.re};
}

/* vcplx_unmerge, likewise. */
INLINE void compact_unmerge(vcplx *x, vcplx *y, vcplx w, bool odd) {
  const vcplx difference = odd ? (vcplx){x->im - y->im, y->re - x->re} : vcplx_sub(*x, *y);
  *x = vcplx_add(*x, *y);
  *y = vcplx_mul_conj(difference, w);
}
