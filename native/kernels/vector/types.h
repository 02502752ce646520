/* The part of the vocabulary of kernels/vector.h that compilers supply: types, operators, loads and
 * stores. The including file defines VECTOR_BYTES and NARROW_BYTES. */
#pragma once

#include "core/secret.h"

_Static_assert(VECTOR_BYTES == 16 || VECTOR_BYTES == 32 || VECTOR_BYTES == 64,
               "the vector kernels are tested at 128, 256 and 512 bits only");
_Static_assert(NARROW_BYTES == 16 || NARROW_BYTES == 32,
               "the NTT and the screen are tested at 128 and 256 bits only");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the vector kernels are little-endian");

typedef double vf64 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vu64 __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vi32 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vu32 __attribute__((vector_size(VECTOR_BYTES)));
typedef float vf32 __attribute__((vector_size(VECTOR_BYTES)));
typedef float narrow_f32 __attribute__((vector_size(NARROW_BYTES)));
typedef int32_t narrow_i32 __attribute__((vector_size(NARROW_BYTES)));
typedef int16_t vi16 __attribute__((vector_size(NARROW_BYTES)));
typedef uint16_t vu16 __attribute__((vector_size(NARROW_BYTES)));

enum {
  VF64_LANES = VECTOR_BYTES / 8,
  VU64_LANES = VECTOR_BYTES / 8,
  VI32_LANES = VECTOR_BYTES / 4,
  VI16_LANES = NARROW_BYTES / 2,
  NARROW_LANES = NARROW_BYTES / 4,
  VF64_LOG_LANES = __builtin_ctz(VF64_LANES),
  VI16_LOG_LANES = __builtin_ctz(VI16_LANES),
};

/* Subtracting a zero vector broadcasts the scalar and changes no value, not even -0. */
#define DEFINE_VECTOR_ACCESS(type, element)                                                \
  INLINE type type##_load(const void *from) {                                              \
    type value;                                                                            \
    copy_bytes(&value, from, sizeof value);                                                \
    return value;                                                                          \
  }                                                                                        \
  INLINE void type##_store(void *to, type value) { copy_bytes(to, &value, sizeof value); } \
  INLINE type type##_splat(element value) { return value - (type){0}; }

DEFINE_VECTOR_ACCESS(vf64, double)
DEFINE_VECTOR_ACCESS(vu64, uint64_t)
DEFINE_VECTOR_ACCESS(vi32, int32_t)
DEFINE_VECTOR_ACCESS(narrow_f32, float)
DEFINE_VECTOR_ACCESS(vi16, int16_t)
