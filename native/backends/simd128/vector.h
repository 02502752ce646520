/* The vector vocabulary in WebAssembly SIMD128. No relaxed instruction: their results vary. */
#pragma once

#include <wasm_simd128.h>

#include "kernels/vector/width_128.h"

/* Engines build a v128.const from general registers each time, which costs more than a load. */
INLINE const void *vector_table(const void *address) { return hide_address(address); }
enum { ACCEPT_VECTORS = 1 };

INLINE vu64 vu64_rotate(vu64 v, unsigned bits) {
  return (bits == 1 ? v + v : v << bits) | v >> (64 - bits);
}
INLINE vu64 vu64_andnot(vu64 a, vu64 b) { return (vu64)wasm_v128_andnot((v128_t)b, (v128_t)a); }

INLINE vf64 vf64_floor(vf64 v) { return (vf64)wasm_f64x2_floor((v128_t)v); }
INLINE uint32_t vf64_greater_bits(vf64 a, vf64 b) { return wasm_i64x2_bitmask((v128_t)(a > b)); }

INLINE void vi32_to_f64(vi32 v, vf64 *low, vf64 *high) {
  *low = (vf64)wasm_f64x2_convert_low_i32x4(v);
  *high = (vf64)wasm_f64x2_convert_low_i32x4(wasm_i64x2_shuffle(v, v, 1, 1));
}
INLINE vi32 vi32_square(vi32 v) { return wasm_i16x8_mul(v, v); }

INLINE vi16 vi16_mul_round(vi16 a, vi16 b) {
  return (vi16)wasm_i16x8_q15mulr_sat((v128_t)a, (v128_t)b);
}
