/* BerExp on one candidate at a time, with every constant in a register. */
#pragma once

#include "backends/rv64/accept_constants.h"

enum { ACCEPT_WIDTH = 1 };

INLINE double exp_quad(const double *c, double r, double r2) {
  return (c[0] + c[1] * r) + (c[2] + c[3] * r) * r2;
}

/* scalar_threshold, with a conversion for its floor. */
INLINE double threshold(double z, double bias, double fraction, tree_leaf leaf,
                        const accept_constants *c) {
  const double x = (z - fraction) * (z - fraction) * leaf.delta - bias;
  const int64_t k = floor_to_int(x * c->inverse_ln2);
  const double r = x - (double)k * c->ln2, r2 = r * r, r4 = r2 * r2;
  const double low = exp_quad(c->exp, r, r2) + exp_quad(c->exp + 4, r, r2) * r4;
  const double high = exp_quad(c->exp + 8, r, r2) + c->exp[12] * r4;
  return (low + high * (r4 * r4)) * fp_from_bits(unshifted_scale(leaf) - ((uint64_t)k << 52));
}

INLINE void accept_thresholds(double *out, const double *z, const double *bias, double fraction,
                              tree_leaf leaf) {
  const accept_constants constants = load_accept_constants();
  *out = threshold(*z, *bias, fraction, leaf, &constants);
}

/* Drops rejected candidates from a queue that is not empty, and says whether the next one is
 * accepted. If not, it ties, or the queue has run out. */
INLINE bool skip_rejected(candidate_queue *queue, double fraction, tree_leaf leaf,
                          const accept_constants *c) {
  size_t i = queue->next;
  bool accepted = false;
  do {
    const double margin =
        threshold(queue->z[i], queue->bias[i], fraction, leaf, c) - queue->prefix[i];
    if (declassify(margin >= 0, "the count of rejections is independent of the key")) {
      accepted = declassify(margin >= c->exp[0], "a tie has a fixed probability");
      break;
    }
  } while (++i < QUEUE_CAPACITY);
  queue->next = (uint32_t)i;
  return accepted;
}

#include "backends/rv64/sample_pair.h"
