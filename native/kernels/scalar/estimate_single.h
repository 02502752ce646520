/* kernels/scalar/estimate.h in single precision. It raises 2 q, which is at most about 2, and the
 * leaf's scale takes the 2^64 out again. The errors in q^64 come to less than 5.7e-5:
 *
 *   z - rho, 1.2e-5                 off by 2^-20 + 2^-24, times 2 (z - rho) delta < 11.7
 *   (z - rho)^2 delta, 2.0e-5       delta and two products, 2^-24 each of at most 111
 *   the bias, 0.6e-5                kappa and a product, 2^-24 each of at most 49
 *   1 - s, 0.8e-5                   two sums below 2, 2^-24 each, times 64
 *   q, 0.6e-5                       a product and a sum, 1.5 2^-24 in all, times 64
 *   the powers and gamma, 0.4e-5    2^-24, times 32 + 16 + ... + 1 + 2
 *
 * That is 1.9 steps of the prefix. Rounding to an integer adds 0.5, so -2.4 < m - T < 4.3. */
#pragma once

#include "core/bytes.h"
#include "kernels/exponential.h"
#include "kernels/scalar/estimate.h"

typedef float estimate_fraction;
typedef struct {
  float delta; /* over 64 */
  float scale; /* 2^15 gamma / 2^64 */
} estimate_leaf;

/* Passing through 1 + rho leaves a multiple of 2^-23, so that nothing later is subnormal. */
INLINE estimate_fraction estimate_fraction_of(double rho) { return (float)(rho + 1) - 1; }

INLINE estimate_leaf estimate_leaf_of(tree_leaf leaf) {
  return (estimate_leaf){(float)leaf.delta * 0x1p-6f, (float)leaf.gamma * 0x1p-49f};
}

INLINE uint32_t estimate_threshold(candidate c, estimate_fraction rho, estimate_leaf leaf) {
  const float distance = (float)-candidate_z(c) + rho;
  const float bias = (float)(candidate_y(c) * candidate_y(c)) * (float)(SAMPLER_KAPPA / 64);
  const float one_less_s = (bias + 1) - distance * distance * leaf.delta;
  float power = one_less_s * one_less_s + 1;
  UNROLL for (size_t i = 0; i < ESTIMATE_SQUARINGS; i++) power *= power;
  /* Adding 2^23 leaves the nearest integer in the low bits. Unlike a conversion, that is defined
   * for whatever a damaged signer holds. */
  const float rounded = power * leaf.scale + 0x1p23f;
  uint32_t bits;
  copy_bytes(&bits, &rounded, sizeof bits);
  return bits - ((127 + 23) << 23);
}
