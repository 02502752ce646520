/* SamplerZ behind an estimate in fixed point. Beside arithmetic in software a call costs little, so
 * nothing here inlines into the tree walk, and the code stays small. */
#pragma once

#include "backends/integer/estimate.h"

#include "kernels/scalar/estimated_acceptance.h"

static NOINLINE double sample_one(sampler *state, size_t which, double centre,
                                  const tree_leaf *leaf, estimate_leaf estimated) {
  estimate_fraction rho;
  const uint32_t base = split_centre(centre, &rho);
  const int32_t z = take_accepted(state, which, centre, *leaf, rho, estimated);
  return fp_from_int((int32_t)(base + (uint32_t)z));
}

static NOINLINE cplx sample_pair(sampler *state, cplx centre, tree_leaf leaf) {
  const estimate_leaf estimated = estimate_leaf_of(leaf);
  const double re = sample_one(state, 0, centre.re, &leaf, estimated);
  return (cplx){re, sample_one(state, 1, centre.im, &leaf, estimated)};
}
