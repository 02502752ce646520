/* Products are schoolbook. At every depth the degree times the length is about n/4 words, so that
 * is cheaper than going through residues. */
#include "scheme/keygen/bigpoly.h"

#include "kernels/fp.h"

/* Adds a dot product to the carry, and takes the next word off it. Each product has up to 62 bits,
 * so the upper parts are summed on their own, biased to be positive; the lower parts then follow
 * from the wrapped total. */
INLINE uint32_t next_word(int64_t *carry, const int32_t *a, const int32_t *b, size_t count) {
  uint64_t wrapped = 0, upper = 0;
  for (size_t i = 0; i < count; i++) {
    const uint64_t biased = (uint64_t)((int64_t)a[i] * b[i]) + (UINT64_C(1) << 62);
    wrapped += biased;
    upper += biased >> WORD_BITS;
  }
  const int64_t lower = (int64_t)(wrapped - (upper << WORD_BITS)) + *carry;
  *carry = (lower >> WORD_BITS) + (int64_t)(upper - ((uint64_t)count << WORD_BITS));
  return (uint32_t)lower & WORD_MASK;
}

static void restore_signs(bigpoly a) {
  int32_t *top = a.words + ((a.length - 1) << a.logm);
  for (size_t i = 0; i < (size_t)1 << a.logm; i++) top[i] = signed_word((uint32_t)top[i]);
}

void bigpoly_truncate(bigpoly *a, size_t length) {
  a->length = min_size(a->length, length);
  restore_signs(*a);
}

/* Coefficients 0, `out_step`, 2 `out_step` ... of b(x^b_step) a(-x). For each, `row` gets the
 * coefficient of a that meets each one of b, top word first, which makes every word of the result
 * one dot product. */
static void multiply_by_mirror(bigpoly out, size_t out_step, bigpoly b, size_t b_step, bigpoly a,
                               int32_t *row) {
  const size_t m = (size_t)1 << a.logm, width = (size_t)1 << b.logm;
  for (size_t c = 0; c < (size_t)1 << out.logm; c++) {
    for (size_t i = 0; i < width; i++) {
      const size_t exponent = (c * out_step - i * b_step) & (2 * m - 1);
      const int32_t negate = -(int32_t)((exponent ^ exponent >> a.logm) & 1);
      const int32_t *word = a.words + (exponent & (m - 1));
      for (size_t j = a.length; j-- > 0; word += m) row[j * width + i] = (*word ^ negate) - negate;
    }
    int64_t carry = 0;
    for (size_t j = 0; j < out.length; j++) {
      const size_t end = min_size(j + 1, b.length),
                   first = min_size(j < a.length ? 0 : j + 1 - a.length, end);
      const size_t row_first = first < end ? a.length - 1 + first - j : 0;
      out.words[(j << out.logm) + c] = (int32_t)next_word(
          &carry, b.words + first * width, row + row_first * width, (end - first) * width);
    }
  }
  restore_signs(out);
}

void bigpoly_norm(bigpoly out, bigpoly a, int32_t *row) {
  multiply_by_mirror(out, 2, a, 1, a, row);
}
void bigpoly_lift(bigpoly out, bigpoly half, bigpoly a, int32_t *row) {
  multiply_by_mirror(out, 1, half, 2, a, row);
}

INLINE void subtract_multiple(bigpoly target, bigpoly a, const int32_t *k, unsigned shift,
                              size_t m) {
  const size_t first = whole_words(shift);
  const unsigned bits = shift - WORD_BITS * whole_words(shift);
  for (size_t c = 0; c < m; c++) {
    int64_t carry = 0, pending = 0;
    for (size_t j = 0; first + j < target.length; j++) {
      const uint32_t product = j < a.length ? next_word(&carry, a.words + j * m, k + m - 1 - c, m)
                                            : next_word(&carry, k, k, 0);
      int32_t *word = target.words + (first + j) * m + c;
      pending += *word - ((int64_t)product << bits);
      *word = (int32_t)((uint32_t)pending & WORD_MASK);
      pending >>= WORD_BITS;
    }
  }
}

void bigpoly_subtract_multiple(bigpoly target, bigpoly a, const int32_t *k, unsigned shift) {
  /* The deep levels have most of the passes and the shortest dot products: unroll those. */
  if (a.logm == 1) {
    subtract_multiple(target, a, k, shift, 2);
  } else if (a.logm == 2) {
    subtract_multiple(target, a, k, shift, 4);
  } else if (a.logm == 3) {
    subtract_multiple(target, a, k, shift, 8);
  } else {
    subtract_multiple(target, a, k, shift, (size_t)1 << a.logm);
  }
  restore_signs(target);
}

void bigpoly_to_doubles(double *out, bigpoly a) {
  const size_t m = (size_t)1 << a.logm, length = min_size(a.length, 10);
  const int32_t *words = a.words + (a.length - length) * m;
  for (size_t i = 0; i < m; i++) {
    const uint32_t negative = sign_mask32((uint32_t)words[(length - 1) * m + i]);
    uint32_t carry = negative & 1;
    double sum = 0;
    for (size_t j = 0; j < length; j++) {
      const uint32_t word = (((uint32_t)words[j * m + i] ^ negative) & WORD_MASK) + carry;
      carry = word >> WORD_BITS;
      sum = fp_add(sum, fp_mul(fp_from_int((int32_t)(word & WORD_MASK)),
                               fp_power_of_two(WORD_BITS * (int)j)));
    }
    out[i] = fp_from_bits(fp_bits(sum) | (uint64_t)negative << 63);
  }
}

void bigpoly_from_doubles(bigpoly out, const double *values) {
  ASSERT(out.length == 2);
  const size_t m = (size_t)1 << out.logm;
  for (size_t i = 0; i < m; i++) {
    const int64_t value = fp_round_to_int(values[i]);
    out.words[i] = (int32_t)((uint32_t)value & WORD_MASK);
    out.words[m + i] = (int32_t)(value >> WORD_BITS);
  }
}

fault_bit bigpoly_reaches(bigpoly a, int32_t limit) {
  const int32_t *top = a.words + ((a.length - 1) << a.logm);
  uint32_t signs = 0;
  for (size_t i = 0; i < (size_t)1 << a.logm; i++)
    signs |= (uint32_t)(limit - 1 - top[i]) | (uint32_t)(limit + top[i]);
  return signs;
}
