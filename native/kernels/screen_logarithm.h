/* The screen's numbers, for every backend that screens in single precision.
 *
 * A candidate is accepted when u < gamma exp(bias - (z - rho)^2 delta). In logarithms:
 *
 *   (z - rho)^2 delta  <  bias - ln u + ln gamma
 *
 * Let p be the leading 12 bits of u, and L(v) an approximation of -ln(v / 4096). A refill stores
 * low = bias + L(p + 2) and high = bias + L(p - 1). The left side is then compared:
 *
 *   above high + ln gamma     reject
 *   at most low + ln gamma    accept
 *   between                   undecided, and the exact test decides
 *
 * It never contradicts the exact test. That accepts for certain up to -ln((p + 1) / 4096), and
 * rejects for certain above -ln(p / 4096). Each edge keeps one step of p from there, which is at
 * least ln(4095 / 4094) > 2.44e-4. The errors come to less than 2.1e-4:
 *
 *   L and ln gamma, 8.0e-5 each       the polynomial below, and its roundings
 *   z - rho, 1.4e-5                   off by 2^-20 + 2^-22, times 2 (z - rho) delta < 11.7
 *   the left side, 2.0e-5             delta and two products, 2^-24 each of at most 111
 *   the right side, 1.0e-5            kappa, a product and two sums, all below 64
 *
 * "Undecided" has the probability 3 / 4096, whatever z, rho and the leaf are. Both edges are one
 * falling function of v, rounded in the same way, so the left side is within the edge of v = 1 to m
 * and of no later v, for some m. Then p = m - 1, m and m + 1 are undecided. To keep those three
 * inside [0, 4095], bias + L(v) is above any left side for v <= 1, and below any for v >= 4095.
 *
 * z and rho are both taken 1 higher. Their difference is then 0 or at least 2^-23, and nothing is
 * subnormal. test/audit/screen.test.ts checks all of this on each backend's own code. */
#pragma once

enum { SCREEN_BITS = 12, SCREEN_STEPS = 1 << SCREEN_BITS };

/* The rows of a queue, after the candidates in row 0. */
enum { ROW_Z_PLUS_ONE = 1, ROW_LOW, ROW_HIGH, SCREEN_ROWS = ROW_HIGH };

/* The bits of x = 2^e (1 + f), less those of 1, are 2^23 (e + f). So
 *
 *   ln x = (e + f) ln 2 + (ln(1 + f) - f ln 2),
 *
 * and the bracket is within 7.9e-5 of a quartic in f that is 0 at both ends. Its coefficients are
 * scaled to take the 23 bits of the fraction as they are. */
#define LOG_PER_BIT (0.69314718f * 0x1p-23f)
#define LOG_CORRECTION \
  0.30410152f * 0x1p-23f, -0.46980408f * 0x1p-46f, 0.22263124f * 0x1p-69f, -0.05692868f * 0x1p-92f
enum {
  FLOAT_FRACTION = (1 << 23) - 1,
  FLOAT_ONE = 127 << 23,
  FLOAT_STEPS = (127 + SCREEN_BITS) << 23
};
