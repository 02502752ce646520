/* SamplerZ for both RISC-V backends; kernels/vector/acceptance.h has the contract. The common case
 * makes no call, so that the test's constants stay in registers for both samples of a leaf.
 *
 * The including file defines ACCEPT_WIDTH, accept_thresholds and skip_rejected. */
#pragma once

#include "kernels/complex.h"

/* After a tie, or a long run of rejections. */
static NOINLINE double sample_slowly(sampler *state, size_t which, double fraction, double delta,
                                     double gamma) {
  candidate_queue *queue = &state->queues[which];
  bool accepted = false;
  while (!accepted && !queue_exhausted(queue)) {
    if (queue_waiting(queue) == 0) queue_refill(state, which);
    accepted = scalar_accepts_next(queue, fraction, (tree_leaf){delta, gamma});
  }
  return accepted ? queue->z[queue->next - 1] : 0;
}

INLINE double take_sample(sampler *state, size_t which, bool accepted, double fraction,
                          tree_leaf leaf) {
  candidate_queue *queue = &state->queues[which];
  if (UNLIKELY(!accepted)) return sample_slowly(state, which, fraction, leaf.delta, leaf.gamma);
  return queue->z[queue->next++];
}

INLINE cplx sample_pair(sampler *state, cplx centre, tree_leaf leaf) {
  UNROLL for (size_t which = 0; which < 2; which++) {
    if (UNLIKELY(queue_waiting(&state->queues[which]) < QUEUE_LOOKAHEAD))
      queue_refill(state, which);
  }
  const cplx base = {(double)floor_to_int(centre.re), (double)floor_to_int(centre.im)};
  const cplx fraction = cplx_sub(centre, base);
  const accept_constants constants = load_accept_constants();
  const bool first = skip_rejected(&state->queues[0], fraction.re, leaf, &constants);
  const bool second = skip_rejected(&state->queues[1], fraction.im, leaf, &constants);
  const double z_re = take_sample(state, 0, first, fraction.re, leaf);
  return cplx_add(base, (cplx){z_re, take_sample(state, 1, second, fraction.im, leaf)});
}
