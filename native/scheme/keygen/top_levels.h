/* Depths 0 and 1 of the solver, where every value fits one double and FFT products round to the
 * exact integers. */
#pragma once

#include "scheme/keygen/bigpoly.h"
#include "scheme/sign/secret_key.h"

#define ascend_top_levels OWN(ascend_top_levels)
#define descend_top_levels OWN(descend_top_levels)

typedef struct {
  double f[MAX_N], g[MAX_N], F[MAX_N], G[MAX_N], k[MAX_N];
} top_workspace;

/* The second field norms of f and g, in two words. */
void descend_top_levels(bigpoly f2, bigpoly g2, const basis *b, top_workspace *w);

/* From the solution at depth 2 to the canonical one at depth 0. The fault is one that is out
 * of range or solves nothing. */
fault_bit ascend_top_levels(basis *b, bigpoly F2, bigpoly G2, top_workspace *w);
