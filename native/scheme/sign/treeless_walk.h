/* ffSampling without a stored tree: each node is factored when the walk reaches it. Every value
 * comes from the same operations as in signer.c and tree_walk.h, so the samples are the same. */
#pragma once

#include "kernels/queue.h"
#include "scheme/sign/secret_key.h"

#define sample_without_tree OWN(sample_without_tree)

/* Seven polynomials. The root's t0 is not among them: it is computed once z1 is known. */
typedef struct {
  union {
    int32_t z[2 * MAX_N]; /* the result: the coefficients of z0, then of z1 */
    /* The root's first diagonal entry is real, so it outlasts the writing of z1. */
    double first_diagonal[MAX_N];
  };
  double l[MAX_N], diagonal[MAX_N], target[MAX_N];
  double scratch[3 * MAX_N];
} treeless_memory;

/* Finds the coordinates of a lattice vector near the point, and makes the two checks of the key
 * that secret_key_load leaves. No sample is drawn with a leaf that is out of range. */
fsimd_status sample_without_tree(treeless_memory *memory, const signing_key *key,
                                 const int16_t *point, sampler *source);
