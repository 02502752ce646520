/* The vector vocabulary in WebAssembly SIMD128. No relaxed instruction: their results vary. */
#pragma once

#include <wasm_simd128.h>

#include "kernels/vector/width_128.h"

/* Engines build a v128.const from general registers each time, which costs more than a load. */
INLINE const void *vector_table(const void *address) { return hide_address(address); }

INLINE vu64 vu64_rotate(vu64 v, unsigned bits) {
  return (bits == 1 ? v + v : v << bits) | v >> (64 - bits);
}
INLINE vu64 vu64_andnot(vu64 a, vu64 b) { return (vu64)wasm_v128_andnot((v128_t)b, (v128_t)a); }

/* A swizzle, since V8 builds a shuffle's pattern anew at each use. */
INLINE vu32 vu32_rotate(vu32 v, unsigned bits) {
  if (bits % 8 != 0) return v << bits | v >> (32 - bits);
  const vu32 bytes = {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c};
  return (vu32)wasm_i8x16_swizzle((v128_t)v, (v128_t)(bytes << bits | bytes >> (32 - bits)));
}

INLINE double f64_floor(double x) { return __builtin_floor(x); }
INLINE uint32_t narrow_f32_greater_bits(narrow_f32 a, narrow_f32 b) {
  return wasm_i32x4_bitmask((v128_t)(a > b));
}

INLINE vi16 vi16_mul_round(vi16 a, vi16 b) {
  return (vi16)wasm_i16x8_q15mulr_sat((v128_t)a, (v128_t)b);
}
