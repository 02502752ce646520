/* The steps on 64-bit words that compilers or processors may do in variable time. What remains to
 * be assumed is that a 32-bit shift and a 32 x 32 -> 64 product take a fixed time. */
#pragma once

#include "core/secret.h"

#if UINTPTR_MAX > UINT32_MAX || defined(__wasm__)

/* All ones if the top bit is set, else zero. */
INLINE uint64_t top_bit_mask(uint64_t x) {
  uint64_t mask = (uint64_t)((int64_t)x >> 63);
  __asm__("" : "+r"(mask));
  return mask;
}

/* Counts run from 0 to 62. */
INLINE uint64_t shift_left(uint64_t x, uint32_t count) { return x << count; }
INLINE uint64_t shift_right(uint64_t x, uint32_t count) { return x >> count; }

#else

INLINE uint64_t top_bit_mask(uint64_t x) { return sign_mask64(x); }

/* A compiler's own shift of a register pair may branch on bit 5 of the count. */
INLINE uint64_t shift_left(uint64_t x, uint32_t count) {
  x ^= (x ^ x << 32) & widen_mask(sign_mask32(count << 26));
  const uint32_t low = (uint32_t)x, high = (uint32_t)(x >> 32), rest = count & 31;
  return (uint64_t)(high << rest | low >> 1 >> (rest ^ 31)) << 32 | low << rest;
}

INLINE uint64_t shift_right(uint64_t x, uint32_t count) {
  x ^= (x ^ x >> 32) & widen_mask(sign_mask32(count << 26));
  const uint32_t low = (uint32_t)x, high = (uint32_t)(x >> 32), rest = count & 31;
  return (uint64_t)(high >> rest) << 32 | (low >> rest | high << 1 << (rest ^ 31));
}

#endif

/* For x > 0. Where there is no instruction, the builtin would look up a table. */
INLINE uint32_t leading_zeros32(uint32_t x) {
#if defined(__x86_64__) || defined(__ARM_FEATURE_CLZ) || defined(__riscv_zbb) || defined(__wasm__)
  return (uint32_t)__builtin_clz(x);
#else
  uint32_t count = 0;
  UNROLL for (uint32_t level = 0; level < 5; level++) {
    const uint32_t width = 16 >> level, step = sign_mask32((x >> (32 - width)) - 1) & width;
    x <<= step;
    count += step;
  }
  return count;
#endif
}

/* For 0 < x < 2^63. */
INLINE uint32_t leading_zeros64(uint64_t x) {
#if defined(__x86_64__) || defined(__aarch64__) || defined(__wasm__)
  return (uint32_t)__builtin_clzll(x);
#else
  const uint32_t high = (uint32_t)(x >> 32), is_short = sign_mask32(high - 1);
  return leading_zeros32(high | ((uint32_t)x & is_short)) + (is_short & 32);
#endif
}

/* 1 unless x is 0, for x < 2^63. */
INLINE uint64_t nonzero_bit(uint64_t x) { return top_bit_mask(-x) & 1; }

/* Keeps in bit 0 whether any bit was lost, which is all that rounding needs. Takes x < 2^62, and
 * any count below 2^31. */
INLINE uint64_t shift_right_sticky(uint64_t x, uint32_t count) {
  const uint32_t excess = count - 62, clamped = 62 + (excess & sign_mask32(excess));
  const uint64_t kept = shift_right(x, clamped);
  return kept | nonzero_bit(x - shift_left(kept, clamped));
}
