/* The vector vocabulary in NEON, which every AArch64 processor has. */
#pragma once

#include <arm_neon.h>
#include <stdint.h>

#ifdef __ARM_BIG_ENDIAN
#error "big-endian AArch64 needs the portable backend"
#endif

#include "kernels/vector/width_128.h"

/* Building a constant takes up to five instructions, and loading it takes one. */
INLINE const void *vector_table(const void *address) { return hide_address(address); }
enum { ACCEPT_VECTORS = 1 };

/* A shift and a shift-and-accumulate. gcc spends a third instruction on an OR, and makes one of a
 * sum that is written as a single expression. */
INLINE vu64 vu64_rotate(vu64 v, unsigned bits) {
  const vu64 raised = v << bits;
  return raised + (v >> (64 - bits));
}
INLINE vu64 vu64_andnot(vu64 a, vu64 b) { return ~a & b; }

INLINE vf64 vf64_floor(vf64 v) { return vrndmq_f64(v); }
INLINE uint32_t vf64_greater_bits(vf64 a, vf64 b) {
  return (uint32_t)vaddvq_u64(vcgtq_f64(a, b) & (uint64x2_t){1, 2});
}

INLINE void vi32_to_f64(vi32 v, vf64 *low, vf64 *high) {
  *low = vcvtq_f64_s64(vmovl_s32(vget_low_s32(v)));
  *high = vcvtq_f64_s64(vmovl_high_s32(v));
}
INLINE vi32 vi32_square(vi32 v) { return v * v; }

INLINE vi16 vi16_mul_round(vi16 a, vi16 b) { return vqrdmulhq_s16(a, b); }
