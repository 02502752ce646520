/* Holds an implementation of kernels/scalar/estimate.h to the exact test, and prints what it finds
 * as JSON. With FIXED_POINT it takes the integer backend's, and otherwise that in single precision.
 */
#include <stdio.h>

#include "../../integer/numbers.h"
#include "kernels/exact_test.h"

#ifdef FIXED_POINT
#include "backends/integer/estimate.h"

static estimate_fraction fraction_of(double centre, bool *wrong_floor) {
  estimate_fraction rho;
  *wrong_floor |= (int32_t)split_centre(centre, &rho) != fp_floor(centre);
  return rho;
}
#else
#include "kernels/scalar/estimate_single.h"

static estimate_fraction fraction_of(double centre, bool *wrong_floor) {
  (void)wrong_floor;
  return estimate_fraction_of(centre - fp_floor(centre));
}
#endif

enum { LEAST_Z = -18, GREATEST_Z = 19, RANDOM_POINTS = 200000 };
static const double sigma_mins[2] = {0x1.47201bf1f7a75p+0, 0x1.4c5c19990c764p+0};
static const double sigma_max = 0x1.d20c49ba5e354p+0;

static double least_error, greatest_error; /* m - T */
static bool wrong_floor;
static long long verdicts, contradictions, uneven_windows;

/* `place` runs from 0 at the least deviation to 1 at the greatest. */
static tree_leaf leaf_at(double sigma_min, double place) {
  const double sigma = sigma_min + place * (sigma_max - sigma_min);
  return (tree_leaf){0.5 / (sigma * sigma), sigma_min / sigma};
}

static double threshold_at(int32_t z, double centre, tree_leaf leaf) {
  return exact_threshold(make_candidate(z, 0), centre - fp_floor(centre), leaf);
}

static void check_error(double centre, tree_leaf leaf) {
  const estimate_fraction rho = fraction_of(centre, &wrong_floor);
  for (int32_t z = LEAST_Z; z <= GREATEST_Z; z++) {
    const uint32_t m = estimate_threshold(make_candidate(z, 0), rho, estimate_leaf_of(leaf));
    const double error = m - threshold_at(z, centre, leaf);
    if (error < least_error) least_error = error;
    if (error > greatest_error) greatest_error = error;
  }
}

/* A decided candidate must not be one that ties, whichever way the tie would end. */
static void check_every_prefix(double centre, tree_leaf leaf) {
  const estimate_fraction rho = fraction_of(centre, &wrong_floor);
  const estimate_leaf estimated = estimate_leaf_of(leaf);
  for (int32_t z = LEAST_Z; z <= GREATEST_Z; z++) {
    const double threshold = threshold_at(z, centre, leaf);
    uint32_t undecided = 0;
    for (int32_t prefix = 0; prefix <= PREFIX_MASK; prefix++, verdicts++) {
      const candidate c = make_candidate(z, prefix);
      const uint32_t gap = estimate_gap(c, estimate_threshold(c, rho, estimated));
      if (gap_is_undecided(gap)) {
        undecided++;
      } else {
        contradictions += gap_accepts(gap) ? threshold - prefix < 1 : threshold - prefix >= 0;
      }
    }
    uneven_windows += undecided != 1 << (PREFIX_BITS - 12);
  }
}

static double random_unit(void) { return (double)(random_word() >> 11) * 0x1p-53; }

/* Of either sign and any size below 2^30, and often at or beside an integer. */
static double random_centre(void) {
  const uint64_t choice = random_word();
  const double any = (2 * random_unit() - 1) * fp_power_of_two(29 - (int)(choice % 64));
  if (choice & 256 || fp_round(any) == 0) return any;
  return fp_from_bits(fp_bits(fp_round(any)) + random_word() % 3 - 1);
}

int main(void) {
  static const double centres[] = {
      0,    -0.0, 0x1p-1000, -0x1p-1000, 0x1p-23,          1 - 0x1p-53,
      0.25, -7.5, 0.9,       -1,         0x1p30 - 0x1p-23, -0x1p30 + 0x1p-23};
  for (size_t degree = 0; degree < 2; degree++) {
    for (int step = 0; step <= 64; step++) {
      const tree_leaf leaf = leaf_at(sigma_mins[degree], step / 64.0);
      for (int i = -512; i <= 512; i++) check_error(i / 512.0, leaf);
      for (size_t i = 0; i < sizeof centres / sizeof *centres; i++) {
        check_error(centres[i], leaf);
        if (step % 32 == 0) check_every_prefix(centres[i], leaf);
      }
    }
  }
  for (size_t i = 0; i < RANDOM_POINTS; i++) {
    const double centre = random_centre();
    check_error(centre, leaf_at(sigma_mins[i % 2], random_unit()));
  }
  printf(
      "{\"leastError\": %f, \"greatestError\": %f, \"wrongFloor\": %d, \"verdicts\": %lld, "
      "\"contradictions\": %lld, \"unevenWindows\": %lld}\n",
      least_error, greatest_error, wrong_floor, verdicts, contradictions, uneven_windows);
  return 0;
}
