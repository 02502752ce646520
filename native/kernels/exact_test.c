#include "kernels/exact_test.h"

/* exp(-r) for r in [0, ln 2], in Estrin's order. */
INLINE double exp_minus(double r) {
  static const double c[13] = {EXP_COEFFICIENTS};
  const double r2 = fp_mul(r, r), r4 = fp_mul(r2, r2), r8 = fp_mul(r4, r4);
  double pairs[6], quads[3];
  UNROLL for (size_t j = 0; j < 6; j++) pairs[j] = fp_add(c[2 * j], fp_mul(c[2 * j + 1], r));
  UNROLL for (size_t j = 0; j < 3; j++) quads[j] =
      fp_add(pairs[2 * j], fp_mul(pairs[2 * j + 1], r2));
  const double low = fp_add(quads[0], fp_mul(quads[1], r4));
  const double high = fp_add(quads[2], fp_mul(c[12], r4));
  return fp_add(low, fp_mul(high, r8));
}

/* gamma exp(-x) = gamma 2^-k exp(-r). x lies between a rounding error below 0 and 62, so k lies in
 * [-1, 89] and the scaled gamma is a normal number. */
double scaled_exponential(double x, double gamma) {
  const double k = fp_floor(fp_mul(x, INVERSE_LN2));
  const uint64_t shift = (uint64_t)fp_round_to_int(k) - PREFIX_BITS;
  const double scale = fp_from_bits(fp_bits(gamma) - (shift << 52));
  return fp_mul(exp_minus(fp_sub(x, fp_mul(k, LN2))), scale);
}

bool exact_accepts_next(candidate_queue *queue, double fraction, tree_leaf leaf) {
  const candidate c = queue->rows[0][queue->next++];
  const double margin =
      fp_sub(exact_threshold(c, fraction, leaf), fp_from_int(candidate_prefix(c)));
  if (declassify((uint32_t)(fp_bits(margin) >> 63),
                 "the count of rejections is independent of the key")) {
    return false;
  }
  if (declassify((uint32_t)(fp_reaches(margin, 1.0) >> 63), "a tie has a fixed probability"))
    return true;
  const uint64_t limit =
      (uint64_t)fp_round_to_int(fp_floor(fp_mul(margin, fp_power_of_two(TIE_BITS))));
  return declassify((uint32_t)((queue_tie_bits(queue) - limit) >> 63),
                    "a tie ends as a rejection or not");
}
