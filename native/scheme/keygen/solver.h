/* The NTRU solver. It descends a tower of field norms to two integers, solves those, and lifts and
 * reduces the solution back up. Depth d has polynomials of size n/2^d. */
#pragma once

#include "scheme/keygen/reduce.h"
#include "scheme/keygen/top_levels.h"

#define ntru_solve OWN(ntru_solve)

enum {
  /* From depth 2 on: the most words of a reduced polynomial, and of a lifted one. */
  REDUCED_WORDS = MAX_N / 2,
  LIFTED_WORDS = 5 * MAX_N / 4,
  /* f and g at all those depths: 2112 words at n = 512 and 4642 at n = 1024. */
  TOWER_WORDS = MAX_N == 512 ? 2112 : 4642,
};

typedef struct {
  /* The pair that passes from one depth to the next. */
  int32_t handed[2 * REDUCED_WORDS];
  union {
    top_workspace top;
    struct {
      int32_t tower[TOWER_WORDS];
      int32_t lifted[2 * LIFTED_WORDS];
      union {
        int32_t row[REDUCED_WORDS];
        reduce_workspace reduce;
      };
    } deep;
  };
} solver_workspace;

/* Sets F and G from f and g, whose sums are odd. False for the candidates that the round-3
 * reference rejects: a common factor of the resultants, a failed reduction, or F or G out of range.
 */
bool ntru_solve(basis *b, unsigned logn, solver_workspace *w);
