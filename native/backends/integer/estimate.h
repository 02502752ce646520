/* kernels/scalar/estimate.h in fixed point, with products of unsigned 32-bit numbers. Qk stands for
 * a number times 2^k. The errors in q^64 come to less than 6e-6:
 *
 *   z - rho, 2.9e-6                 off by 2^-22 + 2^-27, times 2 (z - rho) delta < 11.7
 *   (z - rho)^2 delta, 0.3e-6       2^-22 delta, 2^-33 of at most 361, and 2^-23
 *   the bias, 2.6e-6                2^-27 of at most 324, and 2^-23
 *   q, the powers and gamma, 1e-7   2^-31, times 64 + 32 + ... + 1 + 2
 *
 * That is 0.2 steps of the prefix. Rounding down takes up to 1, so -1.2 < m - T < 2.1. */
#pragma once

#include "backends/integer/packing.h"
#include "core/fp_bits.h"
#include "kernels/exponential.h"
#include "kernels/scalar/estimate.h"

typedef uint32_t estimate_fraction; /* Q32 */
typedef struct {
  uint32_t delta; /* Q33 */
  uint32_t gamma; /* Q31 */
} estimate_leaf;

/* What a significand holds of a centre below 2^30, after one sticky bit. */
enum { CENTRE_FRACTION_BITS = 22 };

/* The count that leaves `bits` bits of x below the point. For |x| < 2^(53 - bits). */
INLINE machine_int count_to_fixed(uint64_t x, machine_int bits) {
  return (EXPONENT_BIAS + FRACTION_BITS - bits - exponent_of(x)) & 2047;
}

/* Rounds down. For x > 0, with a result below 2^32. */
INLINE uint32_t positive_to_fixed(double x, machine_int bits) {
  return (uint32_t)shift_right(unpack(fp_bits(x)).significand,
                               split_count(count_to_fixed(fp_bits(x), bits)));
}

INLINE estimate_leaf estimate_leaf_of(tree_leaf leaf) {
  return (estimate_leaf){positive_to_fixed(leaf.delta, 33), positive_to_fixed(leaf.gamma, 31)};
}

/* Gives the floor, modulo 2^32. The sticky bit takes a negative centre down, so that is exact. */
INLINE uint32_t split_centre(double centre, estimate_fraction *rho) {
  const uint64_t x = fp_bits(centre), negative = top_bit_mask(x);
  const uint64_t size = shift_right_sticky(unpack(x).significand & mask_if(-exponent_of(x)),
                                           count_to_fixed(x, CENTRE_FRACTION_BITS + 1));
  const uint64_t fixed = ((size ^ negative) - negative) >> 1;
  *rho = (uint32_t)fixed << (32 - CENTRE_FRACTION_BITS);
  return (uint32_t)(fixed >> CENTRE_FRACTION_BITS);
}

INLINE uint32_t shifted_product(uint32_t a, uint32_t b, unsigned bits) {
  return (uint32_t)((uint64_t)a * b >> bits);
}

INLINE uint32_t estimate_threshold(candidate c, estimate_fraction rho, estimate_leaf leaf) {
  enum { KAPPA_Q26 = 10124382 }; /* SAMPLER_KAPPA 2^26, to nearest */
  const uint32_t y = (uint32_t)candidate_y(c);
  /* |z - rho| is y + rho for z = -y, and y + 1 - rho for z = y + 1. In Q27. */
  const uint32_t distance = y << 27 | (rho ^ sign_mask32((uint32_t)c)) >> 5;
  /* The two terms of x in Q23, which are those of s in Q29. */
  const uint32_t spread = shifted_product(shifted_product(distance, distance, 32), leaf.delta, 32);
  const uint32_t bias = y * y * KAPPA_Q26 >> 3;
  /* From here on in Q31, which has room for a rounding error above 1. */
  const uint32_t one_less_s = ((1U << 29) + bias - spread) << 2;
  uint32_t power = shifted_product(one_less_s, one_less_s, 32) + (1U << 30);
  UNROLL for (size_t i = 0; i < ESTIMATE_SQUARINGS; i++) power = shifted_product(power, power, 31);
  return shifted_product(power, leaf.gamma, 62 - PREFIX_BITS);
}
