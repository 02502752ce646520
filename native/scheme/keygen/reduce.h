/* Babai reduction at depths 2 and below in the tower, bit for bit as the round-3 reference does it.
 * Its rounding errors lose some solvable candidates, and a seed gives the same key only if we lose
 * the same ones. */
#pragma once

#include "scheme/keygen/bigpoly.h"

#define reduce_in_passes OWN(reduce_in_passes)

/* The reference's allowances at one depth, in words, and its estimates of the size of f, in bits.
 */
typedef struct {
  uint16_t reduced_length, lifted_length, least_bits, most_bits;
} depth_sizes;

/* Enough for size n/4. */
typedef struct {
  double f[MAX_N / 4], g[MAX_N / 4], F[MAX_N / 4], G[MAX_N / 4], inverse_norm[MAX_N / 8];
  int32_t k[MAX_N / 2];
} reduce_workspace;

/* Shortens F and G to `reduced_length` words or fewer. False if the candidate is lost. */
bool reduce_in_passes(bigpoly *F, bigpoly *G, bigpoly f, bigpoly g, const depth_sizes *sizes,
                      reduce_workspace *w);
