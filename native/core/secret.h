/* Handling secrets: value barriers, masks, wiping, and the marks on values that may be seen. */
#pragma once

#include "core/bytes.h"

/* A secret verdict in the top bit of a word, set for a fault. The other bits mean nothing. Gather
 * several with OR, and let none steer a branch until it has been declassified. */
typedef uint32_t fault_bit;
/* A secret condition as all ones or all zeros, for choosing with AND and OR. */
typedef uint32_t mask32;
typedef uint64_t mask64;

/* Hides a value's origin, so that the compiler cannot turn a mask back into a branch. */
INLINE uint32_t barrier32(uint32_t value) {
  __asm__("" : "+r"(value));
  return value;
}

/* The same for 64 bits. RV64GC, for one, has no conditional move, so there a compiler that
 * recognises a selection makes it a branch. */
INLINE uint64_t barrier64(uint64_t value) {
  __asm__("" : "+r"(value));
  return value;
}

/* Hides what is known of the memory at an address. A table's entries are then loaded where they are
 * used, which on most targets is cheaper than building each constant from immediates. */
INLINE const void *hide_address(const void *address) {
  __asm__ volatile("" : "+r"(address));
  return address;
}

/* All ones if the top bit is set, else zero. */
INLINE mask32 sign_mask32(uint32_t value) {
  return barrier32((uint32_t)((int32_t)barrier32(value) >> 31));
}
INLINE mask64 widen_mask(mask32 mask) { return (uint64_t)(int64_t)(int32_t)mask; }
INLINE mask64 sign_mask64(uint64_t value) {
  return widen_mask(sign_mask32((uint32_t)(value >> 32)));
}
INLINE mask32 nonzero_mask32(uint32_t value) { return sign_mask32(barrier32(-value) | value); }

/* Only a value that went through declassify may steer a branch or an address. A constant-time audit
 * sees each call: natively by naming a header with its own two functions, and in WebAssembly as an
 * instruction pair that does nothing and that no compiler emits. */
#ifdef FSIMD_DECLASSIFY_HEADER
#include FSIMD_DECLASSIFY_HEADER
#else
INLINE uint32_t declassify(uint32_t value, const char *reason) {
  (void)reason;
#ifdef __wasm__
  __asm__("local.get %1\ni32.const 0\ni32.rotl\nlocal.set %0" : "=r"(value) : "r"(value));
#endif
  return value;
}

INLINE void declassify_bytes(const void *memory, size_t size, const char *reason) {
  (void)memory, (void)size, (void)reason;
#ifdef __wasm__
  __asm__ volatile("local.get %0\nlocal.get %1\ni32.rotr\ndrop"
                   :
                   : "r"(memory), "r"(size)
                   : "memory");
#endif
}
#endif

/* Zero if the two are equal, else all ones. */
INLINE mask32 difference_of_bytes(const uint8_t *a, const uint8_t *b, size_t size) {
  uint32_t difference = 0;
  for (size_t i = 0; i < size; i++) difference |= (uint32_t)(a[i] ^ b[i]);
  return nonzero_mask32(difference);
}

INLINE void wipe(void *memory, size_t size) {
  zero_bytes(memory, size);
  __asm__ volatile("" : : "r"(memory) : "memory");
}
