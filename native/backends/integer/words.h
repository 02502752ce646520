/* The steps on 64-bit words that compilers or processors may do in variable time.
 *
 * A 32-bit processor, or a WebAssembly engine on one, may branch on bit 5 of a shift's count and on
 * whether the high half of a word is zero. So no count here exceeds 31, and leading zeros are only
 * counted in a nonzero 32-bit word. What remains to be assumed is that such shifts and counts, and
 * the product of two unsigned 32-bit numbers, take a fixed time.
 *
 * The tests define FSIMD_NARROW_WORDS, to run on a 64-bit host what the smallest processors run. */
#pragma once

#include "core/secret.h"

/* `machine_int` holds exponents and counts, in the width that needs no conversion. As a condition,
 * it is true if it is negative, so conditions are gathered with OR. */
#if (UINTPTR_MAX > UINT32_MAX || defined(__wasm__)) && !defined(FSIMD_NARROW_WORDS)

typedef int64_t machine_int;
typedef uint64_t machine_uint;

INLINE machine_int top_of(uint64_t x) { return (machine_int)x; }

/* These take counts from 0 to 31. Another, which a damaged signer can cause, gives some value. */
INLINE uint64_t short_shift_left(uint64_t x, machine_int count) { return x << (count & 63); }
INLINE uint64_t short_shift_right(uint64_t x, machine_int count) { return x >> (count & 63); }

#else

typedef int32_t machine_int;
typedef uint32_t machine_uint;

INLINE machine_int top_of(uint64_t x) { return (machine_int)(x >> 32); }

INLINE uint64_t short_shift_left(uint64_t x, machine_int count) {
  const uint32_t low = (uint32_t)x, high = (uint32_t)(x >> 32), bits = count & 31;
  return (uint64_t)(high << bits | low >> 1 >> (bits ^ 31)) << 32 | low << bits;
}

INLINE uint64_t short_shift_right(uint64_t x, machine_int count) {
  const uint32_t low = (uint32_t)x, high = (uint32_t)(x >> 32), bits = count & 31;
  return (uint64_t)(high >> bits) << 32 | (low >> bits | high << 1 << (bits ^ 31));
}

#endif

enum { MACHINE_SIGN_BIT = 8 * sizeof(machine_int) - 1 };

INLINE machine_int opaque(machine_int x) {
  __asm__("" : "+r"(x));
  return x;
}

/* -1 if the condition holds, else 0. It needs both barriers: a compiler that knows the condition's
 * range makes a comparison and a selection of the shift. */
INLINE machine_int minus_one_if(machine_int condition) {
  return opaque(opaque(condition) >> MACHINE_SIGN_BIT);
}

INLINE uint64_t mask_if(machine_int condition) {
  return (uint64_t)(int64_t)minus_one_if(condition);
}
INLINE uint64_t top_bit_mask(uint64_t x) { return mask_if(top_of(x)); }

/* 1 unless x is 0, for x < 2^63. */
INLINE uint64_t nonzero_bit(uint64_t x) {
  return (machine_uint)opaque(top_of(-x)) >> MACHINE_SIGN_BIT;
}

/* For x > 0. Where there is no instruction, the builtin would look up a table. */
INLINE machine_int leading_zeros(uint32_t x) {
#if (defined(__x86_64__) || defined(__ARM_FEATURE_CLZ) || defined(__riscv_zbb) || \
     defined(__wasm__)) &&                                                        \
    !defined(FSIMD_NARROW_WORDS)
  return __builtin_clz(x);
#else
  machine_int count = 0;
  UNROLL for (unsigned level = 0; level < 5; level++) {
    const machine_int width = 16 >> level;
    const machine_int step = minus_one_if((machine_int)(x >> (32 - width)) - 1) & width;
    x <<= step;
    count += step;
  }
  return count;
#endif
}

/* A count from 0 to 62, as two short ones. */
typedef struct {
  machine_int first, second;
} long_count;

/* Takes any count that is not negative, and stops at 62. */
INLINE long_count split_count(machine_int count) {
  const machine_int excess = count - 62, clamped = 62 + (excess & minus_one_if(excess));
  const machine_int half = opaque(clamped >> 1);
  return (long_count){half, clamped - half};
}

INLINE uint64_t shift_right(uint64_t x, long_count count) {
  return short_shift_right(short_shift_right(x, count.first), count.second);
}

/* Keeps in bit 0 whether any bit was lost, which is all that rounding needs. For x < 2^62. */
INLINE uint64_t shift_right_sticky(uint64_t x, machine_int bits) {
  const long_count count = split_count(bits);
  const uint64_t kept = shift_right(x, count);
  return kept |
         nonzero_bit(x - short_shift_left(short_shift_left(kept, count.first), count.second));
}
