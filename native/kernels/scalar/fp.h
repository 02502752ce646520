/* kernels/fp.h on the hardware. */
#pragma once

#include <float.h>

#include "core/fp_bits.h"
#include "kernels/scalar/square_root.h"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "falcon-simd must not be compiled with fast-math: other rounding can give away a secret key"
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 1 && FLT_EVAL_METHOD != 16
#error "falcon-simd needs doubles without excess precision: use SSE2 math or the integer backend"
#endif

enum { FP_IN_SOFTWARE = 0 };

INLINE double fp_add(double x, double y) { return x + y; }
INLINE double fp_sub(double x, double y) { return x - y; }
INLINE double fp_mul(double x, double y) { return x * y; }
INLINE double fp_div(double x, double y) { return x / y; }
INLINE double fp_sqrt(double x) { return square_root(x); }
INLINE double fp_neg(double x) { return -x; }
INLINE double fp_half(double x) { return x * 0.5; }
INLINE double fp_from_int(int32_t x) { return (double)x; }

/* (x, y) becomes (x + y, x - y). */
INLINE void fp_add_sub(double *x, double *y) {
  const double sum = *x + *y;
  *y = *x - *y;
  *x = sum;
}

/* The three roundings take |x| < 2^51, and give some value for any other x. They avoid the
 * conversion instructions, which WebAssembly engines surround with branches. */

/* To nearest, ties to even. */
INLINE double fp_round(double x) { return (x + FP_ROUNDER) - FP_ROUNDER; }
INLINE int64_t fp_round_to_int(double x) {
  return (int64_t)(fp_bits(x + FP_ROUNDER) - fp_bits(FP_ROUNDER));
}

INLINE double fp_floor(double x) {
  const double nearest = fp_round(x);
  const uint64_t excess = fp_bits(nearest - x);
  const uint64_t rounded_up = sign_mask64(-excess & ~excess);
  return nearest - fp_from_bits(rounded_up & fp_bits(1.0));
}
