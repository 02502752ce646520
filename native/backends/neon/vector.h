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

/* A shift and a shift-and-accumulate. gcc spends a third instruction on an OR, and makes one of a
 * sum that is written as a single expression. */
INLINE vu64 vu64_rotate(vu64 v, unsigned bits) {
  const vu64 raised = v << bits;
  return raised + (v >> (64 - bits));
}
INLINE vu64 vu64_andnot(vu64 a, vu64 b) { return ~a & b; }

/* Whole bytes move in one instruction. */
INLINE vu32 vu32_rotate(vu32 v, unsigned bits) {
  const uint8x16_t by_one_byte = {3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14};
  if (bits == 16) return (vu32)vrev32q_u16((uint16x8_t)v);
  if (bits == 8) return (vu32)vqtbl1q_u8((uint8x16_t)v, by_one_byte);
  const vu32 raised = v << bits;
  return raised + (v >> (32 - bits));
}

INLINE double f64_floor(double x) { return vget_lane_f64(vrndm_f64(vdup_n_f64(x)), 0); }
INLINE uint32_t narrow_f32_greater_bits(narrow_f32 a, narrow_f32 b) {
  return vaddvq_u32(vcgtq_f32(a, b) & (uint32x4_t){1, 2, 4, 8});
}

INLINE vi16 vi16_mul_round(vi16 a, vi16 b) { return vqrdmulhq_s16(a, b); }
