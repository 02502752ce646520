/* The floating-point steps that key generation and every way of signing share. */
#pragma once

#include "core/secret.h"
#include "kernels/fp.h"

#include "kernels/exponential.h"
#include "scheme/common/params.h"

#define equation_fails OWN(equation_fails)
#define fft_of_integers OWN(fft_of_integers)

/* The FFT of an integer polynomial. */
void fft_of_integers(double *out, const int16_t *coefficients, unsigned logn);

/* Takes four FFTs. Set unless f G - g F = q: an integer polynomial that is below 1
 * in every slot is 0. */
fault_bit equation_fails(const double *f, const double *g, const double *F, const double *G,
                         unsigned logn);

/* The leaf for a diagonal entry of the last level. Sets the top bit of `*faults` if its deviation
 * is outside the range in which the sampler is correct. */
INLINE tree_leaf make_leaf(double diagonal, params p, uint64_t *faults) {
  const double inverse_sigma = is_512(p) ? 0x1.8b6c2de64c7cap-8 : 0x1.8531ef6311ae3p-8;
  const double sigma_min = is_512(p) ? 0x1.47201bf1f7a75p+0 : 0x1.4c5c19990c764p+0;
  const double sigma_max = 0x1.d20c49ba5e354p+0, above_one = 0x1.0000000000001p+0;
  const double lambda = fp_mul(fp_sqrt(diagonal), inverse_sigma), gamma = fp_mul(lambda, sigma_min);
  *faults |= fp_bits(diagonal) | fp_reaches(gamma, above_one) |
             ~fp_reaches(fp_mul(lambda, sigma_max), 1.0);
  return (tree_leaf){fp_half(fp_mul(lambda, lambda)), gamma};
}

/* The target of the tree walk is (-c F / q, c f / q). */
#define INVERSE_Q 0x1.554e39097a782p-14
