/* The contract of the `vector` kernel: the vocabulary in which kernels/vector/ is written.
 *
 * A backend's header defines VECTOR_BYTES and NARROW_BYTES, the widths of its vectors and of those
 * that the NTT and the acceptance test use. It then includes kernels/vector/types.h, and adds:
 *
 *   vector_table(address)       the same address, hidden if constants are best loaded from it
 *   vu64_rotate(v, bits)        left, by a constant from 1 to 63
 *   vu64_andnot(a, b)           ~a & b
 *   vu32_rotate(v, bits)        left, by 7, 8, 12 or 16
 *   f64_floor(x)                of one double, |x| < 2^51, with no branch
 *   narrow_f32_greater_bits(a, b)   bit i is set where lane i of a > b
 *   vi16_mul_round(a, b)        (ab + 2^14) >> 15, for b > -2^15
 *   vi16_reverse(v)
 *   T_zip(&a, &b)               a0 b0 a1 b1 ... across both vectors, for T = vf64 and vi16
 *   T_unzip(&a, &b)             its inverse: the even lanes of both, then the odd
 *   T_load_repeat(p, count)     `count` values, repeated; a constant power of two up to the lanes
 *
 * Vector backends have hardware doubles. */
#pragma once

#include "core/base.h"

#include FSIMD_KERNEL_VECTOR
