/* NTRUSolve (Algorithm 6): given f and g, finds short F and G with f G - g F = q.
 *
 * Down. The field norm N(f), with N(f)(x^2) = f(x) f(-x), has half as many coefficients, each twice
 * as long. Depth d has polynomials of size n / 2^d, so at depth log n they are two integers, and
 * Bezout's identity solves the equation for them.
 *
 * Up. If F' and G' solve it for N(f) and N(g), then so do these for f and g:
 *
 *   F(x) = F'(x^2) g(-x),    G(x) = G'(x^2) f(-x)
 *
 * That lift is about three times too long. Taking k (f, g) from (F, G) keeps the equation for any
 * k, and Reduce (Algorithm 7) picks the k that brings it back to the length of f and g. */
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
      int32_t tower[TOWER_WORDS];       /* the norms of f and g, kept for the way up */
      int32_t lifted[2 * LIFTED_WORDS]; /* F and G between a lift and its reduction */
      union {
        int32_t row[REDUCED_WORDS]; /* scratch for a product */
        reduce_workspace reduce;
      };
    } deep;
  };
} solver_workspace;

/* Sets F and G from f and g, whose sums are odd. False for the candidates that the round-3
 * reference rejects: a common factor of the resultants, a failed reduction, or F or G out of range.
 */
bool ntru_solve(basis *b, unsigned logn, solver_workspace *w);
