/* SamplerZ for any vector width: tests the next ACCEPT_WIDTH candidates of a queue at once, takes
 * the first that is accepted and leaves the later ones queued. Those will be used again, so only
 * the index of the first lane that is accepted or tied, and whether it tied, may be seen.
 *
 * A backend that replaces this file supplies ACCEPT_WIDTH, accept_thresholds and sample_pair. */
#pragma once

#include "kernels/vector.h"

#include "kernels/scalar/exact_test.h"
#include "kernels/complex.h"

enum { ACCEPT_WIDTH = ACCEPT_VECTORS * VF64_LANES };
_Static_assert((int)ACCEPT_WIDTH <= (int)QUEUE_LOOKAHEAD, "a refill keeps too few candidates");

enum { AT_LN2 = 13, AT_INVERSE_LN2, AT_EXPONENT_ROUNDER, ACCEPT_CONSTANTS };
static const double accept_constants[ACCEPT_CONSTANTS] = {EXP_COEFFICIENTS, LN2, INVERSE_LN2,
                                                          FP_ROUNDER - PREFIX_BITS};

/* scalar_threshold, lane by lane. */
INLINE vf64 vector_threshold(const double *z, const double *bias, vf64 fraction, tree_leaf leaf,
                             const double *c) {
  const vf64 distance = vf64_load(z) - fraction;
  const vf64 x = distance * distance * leaf.delta - vf64_load(bias);
  const vf64 k = vf64_floor(x * c[AT_INVERSE_LN2]);
  const vf64 scale =
      (vf64)((vu64)vf64_splat(leaf.gamma) - ((vu64)(k + c[AT_EXPONENT_ROUNDER]) << 52));
  const vf64 r = x - k * c[AT_LN2], r2 = r * r, r4 = r2 * r2, r8 = r4 * r4;
  vf64 quads[3];
  UNROLL for (size_t j = 0; j < 3; j++) {
    quads[j] = (c[4 * j] + c[4 * j + 1] * r) + (c[4 * j + 2] + c[4 * j + 3] * r) * r2;
  }
  return ((quads[0] + quads[1] * r4) + (quads[2] + c[12] * r4) * r8) * scale;
}

/* The thresholds of ACCEPT_WIDTH candidates, for the parity suite. */
INLINE void accept_thresholds(double *out, const double *z, const double *bias, double fraction,
                              tree_leaf leaf) {
  for (size_t i = 0; i < ACCEPT_WIDTH; i += VF64_LANES) {
    vf64_store(out + i,
               vector_threshold(z + i, bias + i, vf64_splat(fraction), leaf, accept_constants));
  }
}

typedef struct {
  uint32_t rejected;  /* how many candidates in a row, up to ACCEPT_WIDTH */
  uint32_t unsettled; /* all were rejected, or the one after those tied */
} verdict;

INLINE verdict test_candidates(const candidate_queue *queue, vf64 fraction, tree_leaf leaf,
                               const double *constants) {
  uint32_t rejected = 0, unsure = 1U << ACCEPT_WIDTH;
  UNROLL for (size_t lane = 0; lane < ACCEPT_WIDTH; lane += VF64_LANES) {
    const size_t i = queue->next + lane;
    const vf64 threshold =
        vector_threshold(queue->z + i, queue->bias + i, fraction, leaf, constants);
    const vf64 prefix = vf64_load(queue->prefix + i);
    rejected |= vf64_greater_bits(prefix, threshold) << lane;
    unsure |= vf64_greater_bits(prefix + constants[0], threshold) << lane;
  }
  const uint32_t first = declassify((uint32_t)__builtin_ctz(~rejected),
                                    "the count of rejections is independent of the key");
  return (verdict){first, declassify(unsure >> first & 1, "a tie has a fixed probability")};
}

INLINE void ensure_candidates(sampler *state, size_t which) {
  if (UNLIKELY(queue_waiting(&state->queues[which]) < ACCEPT_WIDTH)) queue_refill(state, which);
}

/* Goes on after an unsettled test whose rejected candidates have been dropped. */
static NOINLINE double sample_further(sampler *state, size_t which, bool tied, double fraction,
                                      double delta, double gamma) {
  candidate_queue *queue = &state->queues[which];
  const tree_leaf leaf = {delta, gamma};
  while (!queue_exhausted(queue)) {
    if (tied && scalar_accepts_next(queue, fraction, leaf)) return queue->z[queue->next - 1];
    ensure_candidates(state, which);
    const verdict result =
        test_candidates(queue, vf64_splat(fraction), leaf, vector_table(accept_constants));
    queue->next += result.rejected;
    if (!result.unsettled) return queue->z[queue->next++];
    tied = result.rejected < ACCEPT_WIDTH;
  }
  return 0;
}

INLINE double take_sample(sampler *state, size_t which, verdict result, double fraction,
                          tree_leaf leaf) {
  candidate_queue *queue = &state->queues[which];
  queue->next += result.rejected;
  if (UNLIKELY(result.unsettled)) {
    return sample_further(state, which, result.rejected < ACCEPT_WIDTH, fraction, leaf.delta,
                          leaf.gamma);
  }
  return queue->z[queue->next++];
}

/* A leaf's two samples, for centres below 2^30. The two tests overlap in the pipeline. */
INLINE cplx sample_pair(sampler *state, cplx centre, tree_leaf leaf) {
  ensure_candidates(state, 0);
  ensure_candidates(state, 1);
  const double *constants = vector_table(accept_constants);
  const vf64 re = vf64_splat(centre.re), base_re = vf64_floor(re), fraction_re = re - base_re;
  const vf64 im = vf64_splat(centre.im), base_im = vf64_floor(im), fraction_im = im - base_im;
  const verdict first = test_candidates(&state->queues[0], fraction_re, leaf, constants);
  const verdict second = test_candidates(&state->queues[1], fraction_im, leaf, constants);
  const double z_re = take_sample(state, 0, first, fraction_re[0], leaf);
  const double z_im = take_sample(state, 1, second, fraction_im[0], leaf);
  return (cplx){base_re[0] + z_re, base_im[0] + z_im};
}
