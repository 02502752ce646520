/* SamplerZ as docs/sampler.md defines it: one candidate at a time, each with the exact test. */
#pragma once

#include "kernels/exact_test.h"

static inline double sample_one(sampler *state, size_t which, double centre, tree_leaf leaf) {
  candidate_queue *queue = &state->queues[which];
  const double base = fp_floor(centre), fraction = fp_sub(centre, base);
  while (!queue_exhausted(queue)) {
    if (queue_waiting(queue) == 0) queue_refill(state, which);
    if (exact_accepts_next(queue, fraction, leaf))
      return fp_add(base, fp_from_int(candidate_z(queue->rows[0][queue->next - 1])));
  }
  return base;
}

INLINE cplx sample_pair(sampler *state, cplx centre, tree_leaf leaf) {
  const double re = sample_one(state, 0, centre.re, leaf);
  return (cplx){re, sample_one(state, 1, centre.im, leaf)};
}
