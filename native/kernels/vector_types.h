/* The part of the vector vocabulary that compilers supply: types, operators, loads and stores.
 * A backend's vector.h sets VECTOR_BYTES, includes this file and adds the rest:
 *
 *   vu64_rotate(v, bits)        left, by a constant from 1 to 63
 *   vu64_andnot(a, b)           ~a & b
 *   vf64_floor(v)               for |v| < 2^51
 *   vf64_greater_bits(a, b)     bit i is set where lane i of a > b; a NaN gives 0
 *   vi32_to_f64(v, &low, &high) both halves, converted
 *   vi32_square(v)              for 0 <= v < 128
 *   vi16_mul_round(a, b)        (ab + 2^14) >> 15, for b > -2^15
 *   vi16_reverse(v)
 *   T_zip(&a, &b)               a0 b0 a1 b1 ... across both vectors, for T = vf64 and vi16
 *   T_unzip(&a, &b)             its inverse: the even lanes of both, then the odd
 *   T_load_repeat(p, count)     `count` values, repeated; a constant power of two up to the lanes
 *
 * Vector backends are little-endian and have hardware doubles. */
#pragma once

#include "core/secret.h"

/* For instruction sets whose 16-bit operations are narrower than the rest. */
#ifndef VI16_BYTES
#define VI16_BYTES VECTOR_BYTES
#endif

/* How many vectors of a queue's candidates are tested at once. */
#ifndef ACCEPT_VECTORS
#define ACCEPT_VECTORS 1
#endif

/* Wraps the address of a table of constants, for targets that should load them, not build them. */
#ifndef VECTOR_TABLE
#define VECTOR_TABLE(address) (address)
#endif

typedef double vf64 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vu64 __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vi32 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vu32 __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t vi16 __attribute__((vector_size(VI16_BYTES)));
typedef uint16_t vu16 __attribute__((vector_size(VI16_BYTES)));

enum {
  VF64_LANES = VECTOR_BYTES / 8,
  VU64_LANES = VECTOR_BYTES / 8,
  VI32_LANES = VECTOR_BYTES / 4,
  VI16_LANES = VI16_BYTES / 2,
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
DEFINE_VECTOR_ACCESS(vi16, int16_t)
