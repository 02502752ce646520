/* A constant-time binary GCD that takes 31 steps at a time on 64-bit stand-ins (Pornin, "Optimized
 * Binary GCD for Modular Inversion"). All words here are unsigned. */
#include "scheme/keygen/bezout.h"

/* The new a is (aa a + ab b) / 2^31, and likewise b. Each row's magnitudes sum to at most 2^31. */
typedef struct {
  int64_t aa, ab, ba, bb;
} transition;

/* 1/x mod 2^31 for an odd x. Each Newton step doubles the correct bits, from three. */
static uint32_t inverse_word(uint32_t x) {
  uint32_t inverse = x;
  for (int i = 0; i < 4; i++) inverse *= 2 - x * inverse;
  return inverse & WORD_MASK;
}

/* The low 31 bits of a and b, under the top 33 bits of the longer. Exact if both fit 64 bits. */
static void stand_ins(uint64_t out[2], const int32_t *a, const int32_t *b, size_t length) {
  size_t top = 2;
  uint32_t window[2][3] = {{(uint32_t)a[0], (uint32_t)a[1], (uint32_t)a[2]},
                           {(uint32_t)b[0], (uint32_t)b[1], (uint32_t)b[2]}};
  while (++top < length) {
    const uint32_t occupied = sign_mask32(-(uint32_t)(a[top] | b[top]));
    UNROLL for (size_t j = 0; j < 3; j++) {
      window[0][j] ^= (window[0][j] ^ (uint32_t)a[top - 2 + j]) & occupied;
      window[1][j] ^= (window[1][j] ^ (uint32_t)b[top - 2 + j]) & occupied;
    }
  }
  /* Bits 29 to 92 of each window. Then shift both up until the longer is at the top, which at the
   * bottom of the numbers must stop at 29 places: there the result holds bits 0 to 63. */
  uint64_t high[2];
  uint32_t low[2];
  for (size_t i = 0; i < 2; i++) {
    high[i] = (uint64_t)window[i][2] << 33 | (uint64_t)window[i][1] << 2 | window[i][0] >> 29;
    low[i] = window[i][0] << 3;
  }
  uint32_t beyond_bottom = 0;
  for (size_t j = 3; j < length; j++) beyond_bottom |= (uint32_t)(a[j] | b[j]);
  const uint32_t stop = ~sign_mask32(-beyond_bottom) & 4;
  uint32_t longer = (uint32_t)((high[0] | high[1]) >> 32) | stop;
  UNROLL for (unsigned bits = 16; bits > 0; bits /= 2) {
    const uint32_t moves = ~sign_mask32(-(longer >> (32 - bits)));
    longer ^= (longer ^ longer << bits) & moves;
    for (size_t i = 0; i < 2; i++) {
      high[i] ^= (high[i] ^ (high[i] << bits | low[i] >> (32 - bits))) & widen_mask(moves);
      low[i] ^= (low[i] ^ low[i] << bits) & moves;
    }
  }
  out[0] = (high[0] & ~(uint64_t)WORD_MASK) | (uint32_t)a[0];
  out[1] = (high[1] & ~(uint64_t)WORD_MASK) | (uint32_t)b[0];
}

static transition take_steps(uint64_t a, uint64_t b) {
  /* Each row is packed in one word, as first + 2^32 second. */
  uint64_t row_a = 1, row_b = UINT64_C(1) << 32;
  for (int step = 0; step < WORD_BITS; step++) {
    const uint64_t odd = widen_mask(barrier32(-((uint32_t)a & 1)));
    const uint64_t swap = odd & sign_mask64((~a & b) | (~(a ^ b) & (a - b)));
    const uint64_t values = (a ^ b) & swap, rows = (row_a ^ row_b) & swap;
    a ^= values, b ^= values, row_a ^= rows, row_b ^= rows;
    a = (a - (b & odd)) >> 1;
    row_a -= row_b & odd;
    row_b <<= 1;
  }
  /* Entries lie in (-2^31, 2^31], so this offset makes both halves unsigned. */
  const int64_t offset = WORD_MASK;
  row_a += (uint64_t)offset << 32 | (uint64_t)offset;
  row_b += (uint64_t)offset << 32 | (uint64_t)offset;
  return (transition){(uint32_t)row_a - offset, (int64_t)(row_a >> 32) - offset,
                      (uint32_t)row_b - offset, (int64_t)(row_b >> 32) - offset};
}

/* Applies t to (a, b), and gives the parts above the top word. With a modulus, it first adds the
 * multiple of it that clears the low word; without, that word is zero already. */
INLINE void apply(int64_t overflow[2], int32_t *a, int32_t *b, const transition *t, size_t length,
                  const int32_t *modulus, uint32_t modulus_inverse) {
  int64_t sum_a = t->aa * a[0] + t->ab * b[0], sum_b = t->ba * a[0] + t->bb * b[0];
  const int64_t times_a = -(uint32_t)sum_a * modulus_inverse & WORD_MASK;
  const int64_t times_b = -(uint32_t)sum_b * modulus_inverse & WORD_MASK;
  sum_a = (sum_a + (modulus ? times_a * modulus[0] : 0)) >> WORD_BITS;
  sum_b = (sum_b + (modulus ? times_b * modulus[0] : 0)) >> WORD_BITS;
  for (size_t j = 1; j < length; j++) {
    sum_a += t->aa * a[j] + t->ab * b[j] + (modulus ? times_a * modulus[j] : 0);
    sum_b += t->ba * a[j] + t->bb * b[j] + (modulus ? times_b * modulus[j] : 0);
    a[j - 1] = (int32_t)(sum_a & WORD_MASK);
    b[j - 1] = (int32_t)(sum_b & WORD_MASK);
    sum_a >>= WORD_BITS;
    sum_b >>= WORD_BITS;
  }
  a[length - 1] = (int32_t)(sum_a & WORD_MASK);
  b[length - 1] = (int32_t)(sum_b & WORD_MASK);
  overflow[0] = sum_a >> WORD_BITS;
  overflow[1] = sum_b >> WORD_BITS;
}

/* Makes x positive, and its row of the transition follow. */
static void drop_sign(int32_t *x, size_t length, int64_t overflow, int64_t *first,
                      int64_t *second) {
  const uint32_t negative = sign_mask32((uint32_t)overflow);
  uint32_t carry = negative & 1;
  for (size_t j = 0; j < length; j++) {
    carry += ((uint32_t)x[j] ^ negative) & WORD_MASK;
    x[j] = (int32_t)(carry & WORD_MASK);
    carry >>= WORD_BITS;
  }
  *first = (*first ^ (int32_t)negative) - (int32_t)negative;
  *second = (*second ^ (int32_t)negative) - (int32_t)negative;
}

/* Brings x from (-modulus, 2 modulus) into [0, modulus). The modulus has a spare top bit, so
 * `overflow` is -1 or 0. */
static void normalise(int32_t *x, size_t length, int64_t overflow, const int32_t *modulus) {
  int32_t borrow = 0;
  for (size_t j = 0; j < length; j++) borrow = (x[j] - modulus[j] + borrow) >> WORD_BITS;
  const uint32_t add = sign_mask32((uint32_t)overflow),
                 subtract = ~add & ~barrier32((uint32_t)borrow);
  uint32_t carry = subtract & 1;
  for (size_t j = 0; j < length; j++) {
    carry += (uint32_t)x[j] + (((uint32_t)modulus[j] ^ subtract) & (add | subtract) & WORD_MASK);
    x[j] = (int32_t)(carry & WORD_MASK);
    carry >>= WORD_BITS;
  }
}

/* x += factor y, wrapped at `length` words, for |factor| < 2^31. */
static void add_multiple(int32_t *x, const int32_t *y, int32_t factor, size_t length) {
  int64_t sum = 0;
  for (size_t j = 0; j < length; j++) {
    sum += x[j] + (int64_t)factor * y[j];
    x[j] = (int32_t)(sum & WORD_MASK);
    sum >>= WORD_BITS;
  }
}

fault_bit solve_integers(bigpoly F, bigpoly G, bigpoly f, bigpoly g, int32_t *scratch) {
  const size_t length = f.length, bytes = length * sizeof *scratch;
  /* a = alpha f and b = beta f, modulo g. */
  int32_t *a = scratch, *b = a + length, *alpha = b + length, *beta = alpha + length;
  const uint32_t g_inverse = inverse_word((uint32_t)g.words[0]);
  copy_bytes(a, f.words, bytes);
  copy_bytes(b, g.words, bytes);
  zero_bytes(alpha, 2 * bytes);
  alpha[0] = 1;
  /* A resultant that overflowed may look negative. Clear the sign, so that the bounds hold. */
  uint32_t faults = (uint32_t)(f.words[length - 1] | g.words[length - 1]);
  a[length - 1] &= (int32_t)(WORD_MASK >> 1);
  b[length - 1] = g.words[length - 1] &= (int32_t)(WORD_MASK >> 1);

  /* The lengths of a and b together fall by a word in each round. */
  for (size_t words_left = 2 * length; words_left > 0; words_left--) {
    const size_t active = min_size(length, words_left + 2);
    uint64_t short_forms[2];
    int64_t overflow[2];
    stand_ins(short_forms, a, b, active);
    transition t = take_steps(short_forms[0], short_forms[1]);
    apply(overflow, a, b, &t, active, NULL, 0);
    drop_sign(a, active, overflow[0], &t.aa, &t.ab);
    drop_sign(b, active, overflow[1], &t.ba, &t.bb);
    apply(overflow, alpha, beta, &t, length, g.words, g_inverse);
    normalise(alpha, length, overflow[0], g.words);
    normalise(beta, length, overflow[1], g.words);
  }
  uint32_t not_one = (uint32_t)b[0] ^ 1;
  for (size_t j = 1; j < length; j++) not_one |= (uint32_t)b[j];
  faults |= nonzero_mask32(not_one);

  zero_bytes(G.words, bytes);
  add_multiple(G.words, beta, Q, length);
  /* The division of f G - q by g is exact, so it can go from the low end. */
  int32_t *remainder = a, *one = b;
  zero_bytes(remainder, bytes);
  add_multiple(remainder, one, -Q, length);
  for (size_t j = 0; j < length; j++) add_multiple(remainder + j, f.words, G.words[j], length - j);
  for (size_t j = 0; j < length; j++) {
    F.words[j] = (int32_t)((uint32_t)remainder[j] * g_inverse & WORD_MASK);
    add_multiple(remainder + j, g.words, -F.words[j], length - j);
  }
  F.words[length - 1] = signed_word((uint32_t)F.words[length - 1]);
  G.words[length - 1] = signed_word((uint32_t)G.words[length - 1]);
  return faults;
}
