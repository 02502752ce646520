/* The contract of the `fp` kernel: IEEE 754 binary64, rounded to nearest, one operation at a time.
 * Scalar code does all its arithmetic through it, so that a backend without a floating-point unit
 * can use `double` as a storage type only.
 *
 *   fp_add, fp_sub, fp_mul, fp_div, fp_sqrt, fp_neg, fp_half, fp_from_int
 *   fp_add_sub(&x, &y)                      (x, y) becomes (x + y, x - y)
 *   fp_round, fp_round_to_int, fp_floor     for |x| < 2^51; some value for any other x
 *   FP_IN_SOFTWARE                          1 if no compiler flag or processor mode can change it
 */
#pragma once

#include "core/fp_bits.h"

/* Adding this to |x| < 2^51 rounds x to an integer and leaves it in the low bits. */
#define FP_ROUNDER 0x1.8p52

#include FSIMD_KERNEL_FP
