/* The screen of a backend that tests one candidate at a time. Logarithms would cost it more than
 * they save, so it estimates the threshold T = 2^15 gamma exp(-x) of kernels/exact_test.h itself.
 *
 * With s = x / 64, which lies between a rounding error below 0 and 0.97,
 *
 *   exp(-x) = exp(-s)^64,   and exp(-s) is near q = 1 - s + s^2 / 2 = ((1 - s)^2 + 1) / 2.
 *
 * The derivative of q exp(s) is exp(s) s^2 / 2, so 1 <= q exp(s) <= 1 + exp(s) s^3 / 6. The excess
 * q^64 - exp(-x) therefore peaks near x = 3, below 5.8e-5, or 1.9 steps of the prefix. Since
 * |dq / ds| <= q, an error in x changes q^64 by no more than itself. Each implementation adds its
 * roundings to that, and must give an integer m with
 *
 *   T - ESTIMATE_BELOW  <  m  <=  T + ESTIMATE_ABOVE.
 *
 * The exact test accepts a prefix p for certain if p + 1 <= T, and rejects it if p > T. So
 *
 *   p < m - ESTIMATE_ABOVE      accept
 *   p >= m + ESTIMATE_BELOW     reject
 *   between                     undecided, and the exact test decides
 *
 * never contradicts it. The undecided prefixes are taken modulo 2^15, so there are always 8 of
 * them, and "undecided" has the probability 2^-12, whatever z, rho and the leaf are.
 * test/audit/estimate.test.ts checks all of this on each implementation. */
#pragma once

#include "kernels/candidate.h"

enum {
  ESTIMATE_SQUARINGS = 6,
  ESTIMATE_BELOW = 3,
  ESTIMATE_ABOVE = 5,
  UNDECIDED_PREFIXES = ESTIMATE_BELOW + ESTIMATE_ABOVE,
};
_Static_assert((UNDECIDED_PREFIXES & (UNDECIDED_PREFIXES - 1)) == 0, "a mask tests the window");

/* How far the prefix is above the first undecided one, in two's complement. */
INLINE uint32_t estimate_gap(candidate c, uint32_t m) {
  return (uint32_t)candidate_prefix(c) - m + ESTIMATE_ABOVE;
}

/* Both give 1 or 0. The second means something only if the first gives 0. */
INLINE uint32_t gap_is_undecided(uint32_t gap) {
  return ((gap & (PREFIX_MASK + 1 - UNDECIDED_PREFIXES)) - 1) >> 31;
}
INLINE uint32_t gap_accepts(uint32_t gap) { return gap >> 31; }
