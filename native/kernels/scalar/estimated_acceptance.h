/* SamplerZ's loop over one queue, behind the screen of kernels/scalar/estimate.h. The including
 * file defines the types `estimate_fraction` and `estimate_leaf`, and estimate_threshold(candidate,
 * rho, leaf), which gives the integer m. */
#pragma once

#include "kernels/exact_test.h"
#include "kernels/scalar/estimate.h"

/* Drops rejected candidates, and says whether the next one is accepted. If not, it is undecided, or
 * none is waiting. It makes no call, so that its constants stay in registers. */
INLINE bool skip_rejected(candidate_queue *queue, estimate_fraction rho, estimate_leaf leaf) {
  const candidate *next = queue->rows[0] + queue->next, *end = queue->rows[0] + queue->end;
  bool accepted = false;
  NO_UNROLL for (; next != end; next++) {
    const uint32_t gap = estimate_gap(*next, estimate_threshold(*next, rho, leaf));
    if (UNLIKELY(
            declassify(gap_is_undecided(gap), "an undecided candidate has a fixed probability")))
      break;
    if (declassify(gap_accepts(gap), "the count of rejections is independent of the key")) {
      accepted = true;
      break;
    }
  }
  queue->next = (uint32_t)(next - queue->rows[0]);
  return accepted;
}

/* Takes candidates up to an accepted one, and gives its z. The limit is checked only before a
 * refill, since an attempt fails however far beyond it a queue has gone. */
INLINE int32_t take_accepted(sampler *state, size_t which, double centre, tree_leaf leaf,
                             estimate_fraction rho, estimate_leaf estimated) {
  candidate_queue *queue = &state->queues[which];
  while (!skip_rejected(queue, rho, estimated)) {
    if (queue_waiting(queue) == 0) {
      if (queue_exhausted(queue)) return 0;
      queue_refill(state, which);
    } else if (exact_accepts_next(queue, fp_sub(centre, fp_floor(centre)), leaf)) {
      return candidate_z(queue->rows[0][queue->next - 1]);
    }
  }
  return candidate_z(queue->rows[0][queue->next++]);
}
