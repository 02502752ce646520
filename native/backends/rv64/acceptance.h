/* SamplerZ behind an estimate in single precision. */
#pragma once

#include "backends/rv64/floor.h"
#include "kernels/scalar/estimate_single.h"

#include "kernels/scalar/estimated_acceptance.h"

/* After an undecided candidate, or when the queue is empty. */
static NOINLINE int32_t sample_further(sampler *state, size_t which, double centre, double delta,
                                       double gamma) {
  const tree_leaf leaf = {delta, gamma};
  const estimate_fraction rho = estimate_fraction_of(centre - (double)floor_to_int(centre));
  return take_accepted(state, which, centre, leaf, rho, estimate_leaf_of(leaf));
}

INLINE double sample_one(sampler *state, size_t which, double centre, tree_leaf leaf,
                         estimate_leaf estimated) {
  candidate_queue *queue = &state->queues[which];
  const double base = (double)floor_to_int(centre);
  if (UNLIKELY(!skip_rejected(queue, estimate_fraction_of(centre - base), estimated)))
    return base + sample_further(state, which, centre, leaf.delta, leaf.gamma);
  return base + candidate_z(queue->rows[0][queue->next++]);
}

INLINE cplx sample_pair(sampler *state, cplx centre, tree_leaf leaf) {
  const estimate_leaf estimated = estimate_leaf_of(leaf);
  const double re = sample_one(state, 0, centre.re, leaf, estimated);
  return (cplx){re, sample_one(state, 1, centre.im, leaf, estimated)};
}
