/* kernels/fp.h without a floating-point unit: a `double` only carries bits to binary64.h. */
#pragma once

#include "backends/integer/binary64.h"
#include "core/fp_bits.h"

enum { FP_IN_SOFTWARE = 1 };

INLINE double fp_neg(double x) { return fp_from_bits(fp_bits(x) ^ BINARY64_SIGN); }
INLINE double fp_add(double x, double y) {
  return fp_from_bits(binary64_add(fp_bits(x), fp_bits(y)));
}
INLINE double fp_sub(double x, double y) { return fp_add(x, fp_neg(y)); }
INLINE double fp_mul(double x, double y) {
  return fp_from_bits(binary64_mul(fp_bits(x), fp_bits(y)));
}
INLINE double fp_div(double x, double y) {
  return fp_from_bits(binary64_div(fp_bits(x), fp_bits(y)));
}
INLINE double fp_sqrt(double x) { return fp_from_bits(binary64_sqrt(fp_bits(x))); }
INLINE double fp_half(double x) { return fp_from_bits(binary64_half(fp_bits(x))); }
INLINE double fp_from_int(int32_t x) { return fp_from_bits(binary64_from_int(x)); }

INLINE void fp_add_sub(double *x, double *y) {
  uint64_t sum = fp_bits(*x), difference = fp_bits(*y);
  binary64_add_sub(&sum, &difference);
  *x = fp_from_bits(sum);
  *y = fp_from_bits(difference);
}

/* The solver may round a value beyond 2^51 and refuse it later, so this follows the hardware's two
 * steps, and agrees with it there too. */
INLINE double fp_round(double x) { return fp_sub(fp_add(x, FP_ROUNDER), FP_ROUNDER); }
INLINE int64_t fp_round_to_int(double x) { return binary64_round_to_int(fp_bits(x)); }
INLINE double fp_floor(double x) { return fp_from_bits(binary64_floor(fp_bits(x))); }
