/* SamplerZ, one candidate at a time. kernels/vector/acceptance.h has the contract. */
#pragma once

#include "kernels/scalar/exact_test.h"
#include "kernels/complex.h"

enum { ACCEPT_WIDTH = 1 };

INLINE void accept_thresholds(double *out, const double *z, const double *bias, double fraction,
                              tree_leaf leaf) {
  *out = scalar_threshold(*z, *bias, fraction, leaf);
}

static inline double sample_one(sampler *state, size_t which, double centre, tree_leaf leaf) {
  candidate_queue *queue = &state->queues[which];
  const double base = fp_floor(centre), fraction = fp_sub(centre, base);
  while (!queue_exhausted(queue)) {
    if (queue_waiting(queue) == 0) queue_refill(state, which);
    if (scalar_accepts_next(queue, fraction, leaf)) return fp_add(base, queue->z[queue->next - 1]);
  }
  return base;
}

INLINE cplx sample_pair(sampler *state, cplx centre, tree_leaf leaf) {
  const double re = sample_one(state, 0, centre.re, leaf);
  return (cplx){re, sample_one(state, 1, centre.im, leaf)};
}
