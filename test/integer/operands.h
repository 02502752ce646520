/* Operands for the comparison with the hardware: random ones, and those where rounding turns. */
#pragma once

#include "numbers.h"

typedef void checker(uint64_t x, uint64_t y);

/* One pair in eight is any bits at all. The rest lie within 2^64 of 1 and of each other, and one in
 * eight shares its leading bits, so that a difference cancels. */
static void random_case(checker *check) {
  const uint64_t choice = random_word(), exponent = 1023 - 64 + (choice >> 8 & 127);
  const uint64_t gap = (choice >> 16 & 63) >> (choice >> 24 & 3);
  uint64_t x = number(choice >> 3, exponent, random_fraction());
  uint64_t y =
      number(choice >> 4, choice & 32 ? exponent + gap : exponent - gap, random_fraction());
  if (choice % 8 == 0) x = random_word(), y = random_word();
  if (choice % 8 == 1) y = (x + ((y & FRACTION) >> (choice >> 32 & 63))) ^ (y & SIGN);
  check(x, y);
}

/* For each bit: it alone, it and the last bit, the ones below it, and the ones from it up. */
enum { PATTERNS = 4 * 53 };
static uint64_t pattern(size_t index) {
  const uint64_t bit = UINT64_C(1) << index / 4, shapes[4] = {bit, bit | 1, bit - 1, -bit};
  return shapes[index % 4];
}

static const uint64_t end_fractions[] = {0, 1, 2, 3, FRACTION / 2 + 1, FRACTION - 1, FRACTION};

/* Every alignment of every pattern: ties, one bit beside a tie, carries and cancellations. */
static void edge_sums(checker *check) {
  for (uint64_t gap = 0; gap <= 66; gap++) {
    for (size_t i = 0; i < PATTERNS * COUNT(end_fractions); i++) {
      for (uint64_t signs = 0; signs < 4; signs++) {
        const uint64_t x = number(signs, 1023, end_fractions[i / PATTERNS]);
        const uint64_t y = number(signs >> 1, 1023 - gap, pattern(i % PATTERNS));
        check(x, y);
        check(y, x);
      }
    }
  }
}

/* Products whose discarded bits are a tie, or differ from one or from zero in a single bit. The
 * factor x is odd, so its inverse modulo 2^64 gives the y for any wanted low bits. */
static void edge_products(checker *check) {
  for (size_t i = 0; i < 500; i++) {
    const uint64_t x = (random_word() & FRACTION) | (FRACTION + 2);
    uint64_t inverse = x;
    for (size_t step = 0; step < 5; step++) inverse *= 2 - x * inverse;
    for (uint64_t quarter = 0; quarter < 4; quarter++) {
      for (unsigned bit = 0; bit < 52; bit++) {
        const uint64_t tie = quarter << 51, stray = UINT64_C(1) << bit;
        check(number(0, 1023, x), number(0, 1023, (tie + stray) * inverse));
        check(number(0, 1023, x), number(0, 1023, (tie - stray) * inverse));
      }
    }
  }
}

/* A quotient never ties. It comes closest when x 2^53 or x 2^54 is within a few units of a multiple
 * of y, so x is such a remainder, halved modulo y that often. Exact quotients follow. */
static void edge_quotients(checker *check) {
  for (size_t i = 0; i < 20000; i++) {
    const uint64_t y = (random_word() & FRACTION) | (FRACTION + 2);
    uint64_t x = i & 1 ? 1 + i % 3 : y - 1 - i % 3;
    for (size_t halvings = 1; halvings <= 54; halvings++) {
      x = (x & 1 ? x + y : x) / 2;
      if (halvings >= 53) check(fp_bits((double)(x > FRACTION ? x : x + y)), fp_bits((double)y));
    }
    const double divisor = (double)(y >> 27), quotient = (double)(random_word() >> 38);
    for (int step = -1; step <= 1; step++)
      check(fp_bits(divisor * quotient) + step, fp_bits(divisor));
  }
}

/* Zeros, subnormals, infinities and NaNs, and results on both sides of overflow and underflow. */
static void edge_ranges(checker *check) {
  static const uint64_t exponents[] = {0,    1,    2,    3,    52,   53,   54,   55,
                                       63,   511,  512,  513,  1021, 1022, 1023, 1024,
                                       1025, 1534, 1535, 1536, 1993, 2045, 2046, 2047};
  uint64_t values[2 * COUNT(exponents) * COUNT(end_fractions)];
  for (size_t i = 0; i < COUNT(values); i++) {
    values[i] =
        number(i, exponents[i / 2 % COUNT(exponents)], end_fractions[i / 2 / COUNT(exponents)]);
  }
  for (size_t i = 0; i < COUNT(values); i++) {
    for (size_t j = 0; j < COUNT(values); j++) check(values[i], values[j]);
  }
}

static void edge_pairs(checker *check) {
  for (size_t i = 0; i < PATTERNS; i++) {
    for (size_t j = 0; j < PATTERNS; j++) {
      check(number(0, 1023, pattern(i)), number(0, 1023, pattern(j)));
      check(number(0, 1023, pattern(i)), number(1, 1022, pattern(j)));
    }
  }
  edge_sums(check);
  edge_products(check);
  edge_quotients(check);
  edge_ranges(check);
}

/* The neighbours of halves and of squares. Then the hardest roots: for an odd m of 54 bits whose
 * square is close to a multiple of 2^54, that multiple has a root next to the midpoint m. */
static void edge_roots_and_halves(checker *check) {
  for (uint64_t i = 0; i < 20000; i++) {
    const double root = (double)(random_word() >> 38),
                 half = (double)(random_word() >> (12 + i % 52)) / 2;
    for (int step = -1; step <= 1; step++) {
      check(fp_bits(root * root) + step, 0);
      check((fp_bits(half) + step) ^ i << 63, 0);
    }
    const uint64_t residue = 8 * (i - 10000) + 1;
    uint64_t m = 1;
    for (unsigned bit = 3; bit < 55; bit++) m += ((m * m - residue) >> bit & 1) << (bit - 1);
    for (size_t turn = 0; turn < 2; turn++, m = -m) {
      const uint64_t high = (m >> 27 & 0x7ffffff) | 0x4000000, low = m & 0x7ffffff;
      const uint64_t square =
          high * high + ((2 * high * low + (low * low >> 27) + (1 << 26)) >> 27);
      check(fp_bits((double)square), 0);
    }
  }
}

static void edge_singles(checker *check) {
  for (uint64_t head = 0; head < 4096; head++) {
    for (size_t i = 0; i < PATTERNS; i++) check(number(head >> 11, head, pattern(i)), 0);
  }
  edge_roots_and_halves(check);
}

/* 2^12 integers on each side of every power of two, and their negatives. */
static void edge_integers(checker *check) {
  for (unsigned bit = 0; bit < 32; bit++) {
    for (int step = -4096; step <= 4096; step++) {
      check((UINT64_C(1) << bit) + step, 0);
      check(-(UINT64_C(1) << bit) + step, 0);
    }
  }
}
