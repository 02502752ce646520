/* The constants of the acceptance test. */
#pragma once

#include "core/base.h"

/* 1 / (2 sigma_max^2). A candidate's bias, y^2 kappa, is what BaseSampler has already done. */
#define SAMPLER_KAPPA 0x1.34f8bc183bbc2p-3

#define LN2 0x1.62e42fefa39efp-1
#define INVERSE_LN2 0x1.71547652b82fep+0

/* exp(-r) is the sum of exp_coefficients[j] r^j on [0, ln 2]: Falcon's polynomial. */
#define EXP_COEFFICIENTS                                                                          \
  0x1.0000000000000p+0, -0x1.fffffffffffd2p-1, 0x1.00000000000adp-1, -0x1.55555555581ffp-3,       \
      0x1.5555555541c3cp-5, -0x1.1111110e066fdp-7, 0x1.6c16c182d87f5p-10, -0x1.a01a073de5b8fp-13, \
      0x1.a019eb1edf088p-16, -0x1.71d939de045c4p-19, 0x1.27ee5f8a05035p-22,                       \
      -0x1.b2a467e033000p-26, 0x1.1d0460e8dcd27p-29

/* A leaf of the tree with deviation sigma, which lies between sigma_min and sigma_max. */
typedef struct {
  double delta; /* 1 / (2 sigma^2) */
  double gamma; /* sigma_min / sigma */
} tree_leaf;
