/* BerExp (Algorithm 14) on one candidate, as docs/sampler.md defines it. Backends with a screen
 * come here for the few candidates that it leaves undecided. */
#pragma once

#include "kernels/fp.h"
#include "kernels/queue.h"

#define exact_accepts_next OWN(exact_accepts_next)
#define scaled_exponential OWN(scaled_exponential)

/* SamplerZ accepts z with the probability gamma exp(-x), for x = (z - rho)^2 delta - y^2 kappa.
 * `fraction` is rho, the fractional part of the centre. */
INLINE double acceptance_exponent(candidate c, double fraction, double delta) {
  const double distance = fp_sub(fp_from_int(candidate_z(c)), fraction);
  const double bias = fp_mul(fp_from_int(candidate_y(c) * candidate_y(c)), SAMPLER_KAPPA);
  return fp_sub(fp_mul(fp_mul(distance, distance), delta), bias);
}

/* 2^15 gamma exp(-x). */
double scaled_exponential(double x, double gamma);

/* 2^15 times the probability of accepting the candidate's z. */
INLINE double exact_threshold(candidate c, double fraction, tree_leaf leaf) {
  return scaled_exponential(acceptance_exponent(c, fraction, leaf.delta), leaf.gamma);
}

/* Takes the queue's next candidate, which must be waiting, and says whether it is accepted. */
bool exact_accepts_next(candidate_queue *queue, double fraction, tree_leaf leaf);
