/* Every operation is rounded as the hardware rounds it, but the polynomial stays unpacked. Each of
 * its sums has a first term that is positive and the larger by far, so there is nothing to compare
 * or swap, and no zero to look for: a power of r that is 0, or that would underflow, is some tiny
 * number here, which leaves the rounded sum as it was. */
#include "backends/integer/unpacked/threshold.h"

#include "kernels/fp.h"

#include "backends/integer/packing.h"
#include "kernels/base_sampler.h"

INLINE unpacked size_of(double x) { return unpack(fp_bits(x)); }

typedef enum { PLUS, MINUS } operation;

/* a + bc or a - bc, for bc < 0.7 a. */
INLINE unpacked add_small_product(unpacked a, unpacked b, unpacked c, operation sign) {
  const unpacked product = rounded_product(b, c);
  const uint64_t term = shift_right_sticky(product.significand << 8, a.exponent - product.exponent);
  const unrounded sum = {(a.significand << 8) + (sign == MINUS ? -term : term),
                         a.exponent + (ROUNDING_BITS - 8)};
  return round_normal(normalise_by_31(sum));
}

/* The odd coefficients are negative, and r never is: for each k up to 89, the number just below
 * k ln 2 gives a quotient that is rounded to less than k. */
INLINE unpacked exp_minus(unpacked r) {
  static const double c[13] = {EXP_COEFFICIENTS};
  const unpacked r2 = rounded_product(r, r), r4 = rounded_product(r2, r2);
  unpacked quads[3];
  UNROLL for (size_t j = 0; j < 3; j++) {
    const double *four = c + 4 * j;
    const unpacked low = add_small_product(size_of(four[0]), size_of(four[1]), r, MINUS);
    const unpacked high = add_small_product(size_of(four[2]), size_of(four[3]), r, MINUS);
    quads[j] = add_small_product(low, high, r2, PLUS);
  }
  return add_small_product(add_small_product(quads[0], quads[1], r4, PLUS),
                           add_small_product(quads[2], size_of(c[12]), r4, PLUS),
                           rounded_product(r4, r4), PLUS);
}

/* The floor of x / ln 2, for x from a rounding error below 0 to 62. */
INLINE int32_t count_halvings(double x) {
  const unpacked ratio = rounded_product(size_of(x), size_of(INVERSE_LN2));
  const long_count point = split_count(EXPONENT_BIAS + FRACTION_BITS - ratio.exponent);
  return (int32_t)(shift_right(ratio.significand, point) | top_bit_mask(fp_bits(x)));
}

double integer_threshold(double z, double bias, double fraction, tree_leaf leaf) {
  const unpacked distance = size_of(fp_sub(z, fraction));
  const unrounded spread = multiply(rounded_product(distance, distance), size_of(leaf.delta));
  const double x = fp_sub(fp_from_bits(pack(0, spread, 0, 0)), bias);
  const int32_t k = count_halvings(x);
  const double r = fp_sub(x, fp_mul(fp_from_int(k), LN2));
  unpacked result = rounded_product(exp_minus(size_of(r)), size_of(leaf.gamma));
  result.exponent += PREFIX_BITS - k;
  return fp_from_bits(pack_in_range(result));
}
