/* SamplerZ over integer_threshold, one candidate at a time. See kernels/vector/acceptance.h. */
#pragma once

#include "kernels/complex.h"
#include "backends/integer/unpacked/threshold.h"
#include "kernels/scalar/exact_test.h"

enum { ACCEPT_WIDTH = 1 };

INLINE void accept_thresholds(double *out, const double *z, const double *bias, double fraction,
                              tree_leaf leaf) {
  *out = integer_threshold(*z, *bias, fraction, leaf);
}

/* scalar_accepts_next, which it leaves the ties to. Otherwise the threshold's floor decides, and
 * numbers that are not negative compare as their bits do. */
INLINE bool accepts_next(candidate_queue *queue, double fraction, tree_leaf leaf) {
  const uint32_t i = queue->next;
  const double threshold = integer_threshold(queue->z[i], queue->bias[i], fraction, leaf);
  const uint64_t lead = fp_bits(fp_floor(threshold)) - fp_bits(queue->prefix[i]);
  if (UNLIKELY(declassify((uint32_t)(~(lead | -lead) >> 63), "a tie has a fixed probability")))
    return scalar_accepts_next(queue, fraction, leaf);
  queue->next++;
  return !declassify((uint32_t)(lead >> 63), "the count of rejections is independent of the key");
}

static NOINLINE double sample_at_centre(sampler *state, size_t which, double centre,
                                        tree_leaf leaf) {
  candidate_queue *queue = &state->queues[which];
  const double base = fp_floor(centre), fraction = fp_sub(centre, base);
  do {
    if (queue_waiting(queue) == 0) queue_refill(state, which);
  } while (!accepts_next(queue, fraction, leaf) && !queue_exhausted(queue));
  return fp_add(base, queue->z[queue->next - 1]);
}

INLINE cplx sample_pair(sampler *state, cplx centre, tree_leaf leaf) {
  const double re = sample_at_centre(state, 0, centre.re, leaf);
  return (cplx){re, sample_at_centre(state, 1, centre.im, leaf)};
}
