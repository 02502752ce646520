/* The test of shortness that signing and verification share. It takes constant time. */
#pragma once

#include "scheme/hash_to_point.h"

/* Start from zeros. */
typedef struct {
  uint64_t squared_norm; /* can pass 2^35 */
  uint32_t outside;      /* the top bit: a coefficient passed its limit */
} shortness;

/* Adds `count` centred values, a multiple of POINT_CHUNK. */
void shortness_add(shortness *sum, const int16_t *values, size_t count, int16_t limit);

/* Adds `count` values of s1 = point - product, which it leaves in `point`. */
void shortness_add_residual(shortness *sum, int16_t *point, const int16_t *product, size_t count,
                            params p);

/* 1 if the vector is too long, else 0. */
INLINE uint32_t too_long(const shortness *sum, params p) {
  return (uint32_t)((norm_bound(p) - sum->squared_norm) >> 63) | sum->outside >> 31;
}

/* s2 becomes s2 h. */
void multiply_by_key(int16_t *s2, const int16_t *h_ntt, params p);
