/* Runs the exponential, or one of the steps that the integer backend does unpacked, in whichever
 * backend it is compiled for, and prints a digest of each batch of results.
 *
 *   steps threshold|merge|unmerge|split|adjust|not_finite */
#include <stdio.h>
#include <string.h>

#include "kernels/butterflies.h"
#include "kernels/exact_test.h"
#include "numbers.h"

enum { BATCHES = 1000, BATCH = 1000 };

static uint64_t digest;

/* Backends may differ in the sign of a zero. */
static void record(double x) {
  digest = (digest ^ (fp_bits(x) << 1 ? fp_bits(x) : 0)) * UINT64_C(0x9e3779b97f4a7c15);
  digest ^= digest >> 32;
}

static void record_pair(cplx x) { record(x.re), record(x.im); }

static uint64_t below(uint64_t limit) { return random_word() % limit; }

/* In [2^least, 2^(least + range)). */
static double positive(int least, uint64_t range) {
  const uint64_t exponent = 1023 + least + below(range);
  return fp_from_bits(number(0, exponent, random_fraction()));
}

static double nudged(double x) { return fp_from_bits(fp_bits(x) + below(7) - 3); }

/* A zero, a number of any size from 2^-200 to 2^30, or most often one near 1. */
static double part(void) {
  const uint64_t choice = random_word();
  const double size = choice % 8 == 0   ? 0.0
                      : choice % 8 == 1 ? positive(-200, 230)
                                        : positive(-3, 6);
  return choice & 8 ? fp_neg(size) : size;
}

static cplx any_pair(void) {
  const double re = part();
  return (cplx){re, part()};
}

/* Often x itself, or x with other low bits, so that a difference cancels by any amount. */
static double maybe_near(double x) {
  const uint64_t choice = random_word(), noise = (random_word() & FRACTION) >> (choice >> 8 & 63);
  if (choice & 1 || fp_bits(x) << 1 == 0) return part();
  return fp_from_bits(fp_bits(x) ^ noise ^ (choice & SIGN));
}

static cplx maybe_near_pair(cplx x) {
  const double re = maybe_near(x.re);
  return (cplx){re, maybe_near(x.im)};
}

/* Half the candidates are a sampler's, with fractions down to 2^-1000. The rest have an x
 * next to a multiple of ln 2, where k turns and r is about 0 or ln 2. */
static void threshold(void) {
  const int32_t y = (int32_t)below(19);
  const double gamma = positive(-1, 1), delta = fp_add(SAMPLER_KAPPA, positive(-60, 55));
  const candidate c = make_candidate(below(2) ? y + 1 : -y, 0);
  double fraction = below(16)  ? positive(-4, 4)
                    : below(4) ? positive(-70, 70)
                               : positive(-1000, 930);
  if (below(4) == 0) fraction = fp_sub(1.0, fraction);
  double x = acceptance_exponent(c, fraction, delta);
  if (below(2)) {
    x = below(64) ? nudged(fp_mul(fp_from_int(1 + (int32_t)below(89)), LN2))
                  : fp_neg(positive(-70, 24));
  }
  record(scaled_exponential(x, gamma));
}

static void merge(void) {
  cplx y = any_pair();
  const cplx w = maybe_near_pair((cplx){y.im, y.re});
  cplx x = maybe_near_pair(cplx_mul(y, w));
  cplx_merge(&x, &y, w);
  record_pair(x), record_pair(y);
}

static void unmerge_or_split(bool halves) {
  cplx x = any_pair(), y = maybe_near_pair(x);
  const cplx w = maybe_near_pair(below(2) ? x : (cplx){1.0, 1.0});
  if (halves) {
    cplx_split(&x, &y, w);
  } else {
    cplx_unmerge(&x, &y, w);
  }
  record_pair(x), record_pair(y);
}

static void unmerge(void) { unmerge_or_split(false); }
static void split(void) { unmerge_or_split(true); }

static void adjust(void) {
  const cplx t1 = any_pair(), z1 = maybe_near_pair(t1), l = maybe_near_pair(t1);
  record_pair(cplx_adjust(maybe_near_pair(cplx_mul(cplx_sub(t1, z1), l)), t1, z1, l));
}

/* Plants infinities and NaNs, and records whether the results that depend on them are refused. */
static void not_finite(void) {
  cplx both[2];
  both[0] = any_pair(), both[1] = any_pair();
  const uint64_t choice = random_word(), bad = number(choice, 2047, choice & 2 ? 0 : FRACTION);
  const bool in_re = choice & 4;
  for (size_t i = 0; i < 2; i++) {
    if (choice >> (3 + i) & 1) *(in_re ? &both[i].re : &both[i].im) = fp_from_bits(bad);
  }
  const cplx w = any_pair();
  if (choice & 32) {
    cplx_merge(&both[0], &both[1], w);
  } else {
    cplx_split(&both[0], &both[1], w);
  }
  for (size_t i = 0; i < 2; i++)
    record(is_finite(fp_bits(in_re ? both[i].re : both[i].im)) ? 1.0 : 2.0);
}

int main(int count, char **words) {
  static const struct {
    const char *name;
    void (*run)(void);
  } steps[] = {{"threshold", threshold}, {"merge", merge},   {"unmerge", unmerge},
               {"split", split},         {"adjust", adjust}, {"not_finite", not_finite}};
  for (size_t i = 0; count == 2 && i < COUNT(steps); i++) {
    if (strcmp(words[1], steps[i].name) != 0) continue;
    for (size_t batch = 0; batch < BATCHES; batch++) {
      digest = 0;
      for (size_t j = 0; j < BATCH; j++) steps[i].run();
      printf("%016llx\n", (unsigned long long)digest);
    }
    return 0;
  }
  return 2;
}
