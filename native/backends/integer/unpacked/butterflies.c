/* There is no zero between unpacking and packing, only numbers below 2^-980. One of those leaves a
 * rounded sum as it was, and packing makes it a zero again. */
#include "backends/integer/unpacked/butterflies.h"

#include "backends/integer/packing.h"

enum { LEAST_EXPONENT = EXPONENT_BIAS - 960 };

typedef struct {
  unpacked size;
  uint64_t negative; /* a mask */
} real;

typedef struct {
  real re, im;
} pair;

INLINE real open_real(double x) { return (real){unpack(fp_bits(x)), top_bit_mask(fp_bits(x))}; }
INLINE pair open_pair(cplx x) { return (pair){open_real(x.re), open_real(x.im)}; }

INLINE double close_real(real x, int halvings, uint64_t not_finite) {
  x.size.exponent -= halvings;
  const uint64_t bits = pack_in_range(x.size) | x.negative << 63;
  return fp_from_bits((bits & mask_if(LEAST_EXPONENT - x.size.exponent)) | not_finite);
}

INLINE cplx close_pair(pair x, int halvings, uint64_t not_finite) {
  return (cplx){close_real(x.re, halvings, not_finite), close_real(x.im, halvings, not_finite)};
}

INLINE uint64_t any_not_finite(pair x, pair y) {
  return mask_if(is_not_finite(x.re.size.exponent) | is_not_finite(x.im.size.exponent) |
                 is_not_finite(y.re.size.exponent) | is_not_finite(y.im.size.exponent));
}

INLINE real negated(real x) { return (real){x.size, ~x.negative}; }

INLINE real product(real x, real y) {
  return (real){rounded_product(x.size, y.size), x.negative ^ y.negative};
}

/* Two significands on the scale of the one with the higher exponent. */
typedef struct {
  uint64_t upper, lower;
  machine_int exponent; /* as `unrounded` counts it */
  uint64_t swapped;     /* a mask: `upper` came from y */
} terms;

INLINE terms line_up(unpacked x, unpacked y, int guard_bits) {
  const machine_int gap = x.exponent - y.exponent, swapped = minus_one_if(gap);
  const uint64_t mask = (uint64_t)(int64_t)swapped, change = (x.significand ^ y.significand) & mask;
  return (terms){
      (x.significand ^ change) << guard_bits,
      shift_right_sticky((y.significand ^ change) << guard_bits, (gap ^ swapped) - swapped),
      x.exponent - (gap & swapped) + (ROUNDING_BITS - guard_bits), mask};
}

/* Takes a significand in two's complement, of at most 2^62 in size, which may have cancelled. */
INLINE real round_signed(uint64_t significand, machine_int exponent, uint64_t negative) {
  const uint64_t flipped = top_bit_mask(significand), size = (significand ^ flipped) - flipped;
  const unrounded value = {size, exponent & minus_one_if(top_of(-size))};
  return (real){round_normal(normalise_by_31(normalise_by_31(value))), negative ^ flipped};
}

INLINE real sum(real x, real y) {
  const terms t = line_up(x.size, y.size, 8);
  const uint64_t subtracts = x.negative ^ y.negative;
  return round_signed(t.upper + ((t.lower ^ subtracts) - subtracts), t.exponent,
                      x.negative ^ (subtracts & t.swapped));
}

INLINE real choose(uint64_t mask, real if_clear, real if_set) {
  const unpacked a = if_clear.size, b = if_set.size;
  return (real){{a.significand ^ ((a.significand ^ b.significand) & mask),
                 a.exponent ^ ((a.exponent ^ b.exponent) & (machine_int)mask)},
                if_clear.negative ^ ((if_clear.negative ^ if_set.negative) & mask)};
}

/* As binary64_add_sub. */
INLINE void sum_and_difference(real *x, real *y) {
  const terms t = line_up(x->size, y->size, 9);
  const real grown = {round_normal(normalise_by_one((unrounded){t.upper + t.lower, t.exponent})),
                      x->negative};
  const real shrunk = round_signed(t.upper - t.lower, t.exponent, x->negative ^ t.swapped);
  const uint64_t opposed = x->negative ^ y->negative;
  *x = choose(opposed, grown, shrunk);
  *y = choose(opposed, shrunk, grown);
}

INLINE pair pair_product(pair a, pair b) {
  return (pair){sum(product(a.re, b.re), negated(product(a.im, b.im))),
                sum(product(a.re, b.im), product(a.im, b.re))};
}

NOINLINE void unpacked_merge(cplx *x, cplx *y, cplx w) {
  pair a = open_pair(*x), b = open_pair(*y);
  const uint64_t not_finite = any_not_finite(a, b);
  b = pair_product(b, open_pair(w));
  sum_and_difference(&a.re, &b.re);
  sum_and_difference(&a.im, &b.im);
  *x = close_pair(a, 0, not_finite);
  *y = close_pair(b, 0, not_finite);
}

NOINLINE void unpacked_unmerge(cplx *x, cplx *y, cplx w, int halvings) {
  pair a = open_pair(*x), b = open_pair(*y);
  const uint64_t not_finite = any_not_finite(a, b);
  sum_and_difference(&a.re, &b.re);
  sum_and_difference(&a.im, &b.im);
  *x = close_pair(a, halvings, not_finite);
  *y = close_pair(pair_product(b, open_pair(cplx_conj(w))), halvings, not_finite);
}

NOINLINE cplx unpacked_adjust(cplx t0, cplx t1, cplx z1, cplx l) {
  const pair miss = {sum(open_real(t1.re), negated(open_real(z1.re))),
                     sum(open_real(t1.im), negated(open_real(z1.im)))};
  const pair shift = pair_product(miss, open_pair(l));
  return close_pair((pair){sum(open_real(t0.re), shift.re), sum(open_real(t0.im), shift.im)}, 0, 0);
}
