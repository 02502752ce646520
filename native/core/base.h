/* What every file of the core needs: limits, compiler hints and assertions. */
#pragma once

/* Two signatures on one point that differ by a rounding error can give away the key. So the source
 * itself forbids fusing and reordering, whatever the build's flags say. Flags that overrule even
 * this are caught by scheme/sign/self_check.c. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#if __clang_major__ >= 12
#pragma clang fp reassociate(off)
#endif
#if __clang_major__ >= 18
#pragma clang fp reciprocal(off)
#endif
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-strict-aliasing")
#endif

#include "falcon_simd.h"
#include "core/symbols.h"

enum {
  MAX_N = FSIMD_MAX_DEGREE,
  MAX_LOGN = FSIMD_MAX_DEGREE == 512 ? 9 : 10,
  Q = 12289,
  HALF_Q = 6144,
};
_Static_assert(MAX_N == 512 || MAX_N == 1024, "FSIMD_MAX_DEGREE must be 512 or 1024");

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
#define UNLIKELY(condition) __builtin_expect((condition) != 0, 0)
#define CACHE_ALIGNED _Alignas(64)
#define STRINGIFY_(text) #text
#define STRINGIFY(text) STRINGIFY_(text)

/* UNROLL goes before a loop whose count is a compile-time constant of at most 128. */
#ifdef __clang__
#define UNROLL _Pragma("clang loop unroll(full)")
#define NO_UNROLL _Pragma("clang loop unroll(disable)")
#else
#define UNROLL _Pragma("GCC unroll 128")
#define NO_UNROLL _Pragma("GCC unroll 1")
#endif

/* Assertions branch on secrets, so only test builds have them. */
#ifdef FSIMD_ASSERTIONS
#define ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define ASSERT(condition) ((void)sizeof(condition))
#endif

/* Returns from the enclosing function unless the call succeeds. */
#define TRY(call)                        \
  do {                                   \
    const fsimd_status tried = (call);   \
    if (tried != FSIMD_OK) return tried; \
  } while (0)

INLINE size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

/* Workspaces keep 63 spare bytes for this. */
INLINE void *cache_align(void *memory) { return (uint8_t *)memory + (-(uintptr_t)memory & 63); }
