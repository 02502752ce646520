/* The squared norm of (s1, s2), and the range of its coefficients. All but add_point_as_hashed take
 * constant time. */
#pragma once

#include "core/secret.h"
#include "kernels/hash_to_point.h"

#define add_point_as_hashed OWN(add_point_as_hashed)
#define shortness_add OWN(shortness_add)
#define shortness_add_residual OWN(shortness_add_residual)
#define values_outside OWN(values_outside)

/* Start from zeros. */
typedef struct {
  uint64_t squared_norm; /* can pass 2^35 */
  fault_bit outside;     /* a coefficient passed its limit */
} shortness;

/* Set if some value lies outside [least, most]. */
fault_bit values_outside(const int16_t *values, size_t count, int16_t least, int16_t most);

/* Adds `count` centred values, a multiple of POINT_CHUNK, which may reach `limit` in magnitude. */
void shortness_add(shortness *sum, const int16_t *values, size_t count, int16_t limit);

/* Adds `count` values of s1 = point - product, which it leaves in `point`. */
void shortness_add_residual(shortness *sum, int16_t *point, const int16_t *product, size_t count,
                            int16_t limit);

/* The `residual` kernel: adds all n values of s1 without storing the point, from a finished, unread
 * hash. Its time depends on the hash. */
void add_point_as_hashed(shortness *sum, shake *hash, bool little_endian, const int16_t *product,
                         size_t n, int16_t limit);
