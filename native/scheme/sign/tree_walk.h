/* Sampling with a stored tree: the part of Sign (Algorithm 10) that lies between the hashed point
 * and the integers z0 and z1. */
#pragma once

#include "kernels/queue.h"
#include "scheme/sign/signer.h"

#define sample_tree OWN(sample_tree)
#define write_targets OWN(write_targets)

/* How many polynomials of size n a walk needs, the two targets included. */
enum { WALK_POLYNOMIALS = 6 };

/* Where a tree lies. scheme/sign/signer.h explains its numbering. */
typedef struct {
  const tree_leaf *leaves;
  const double *last_level; /* the others are before it, n doubles apart */
  unsigned logn;            /* 3 or more */
} tree_view;

INLINE tree_view tree_of(const prepared_key *signer) {
  const unsigned logn = logn_of(signer->key.scheme);
  return (tree_view){(const tree_leaf *)prepared_polynomial(signer, AT_LEAVES),
                     prepared_polynomial(signer, AT_LEVELS + logn - 1), logn};
}

/* The point (c, 0) in the coordinates of the basis, t = (c, 0) B^-1 = (-c F / q, c f / q), as the
 * first two polynomials of `scratch`, in FFT form. */
void write_targets(double *scratch, const prepared_key *signer, const int16_t *point);

/* Finds integers z near those targets: the n coefficients of z0, then those of z1. */
void sample_tree(int32_t *z, tree_view tree, double *scratch, sampler *source);
