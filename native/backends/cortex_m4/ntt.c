/* The NTT on pairs of values, two layers to a pass. The layer within a pair has a pass of its own.
 * A half holds 2.66 q, and every product is centred. */
#include "kernels/ntt.h"

#include "backends/cortex_m4/dsp.h"
#include "core/secret.h"
#include "core/tables.h"

INLINE int32_t root_factor(size_t index) { return factor_of(fsimd_ntt_roots[index]); }

INLINE void forward_step(pair16 *x, pair16 *y, int32_t factor) {
  const pair16 product = pair_times(*y, factor);
  *y = ssub16(*x, product);
  *x = sadd16(*x, product);
}

INLINE void inverse_step(pair16 *x, pair16 *y, int32_t factor) {
  const pair16 difference = ssub16(*y, *x);
  *x = sadd16(*x, *y);
  *y = pair_times(difference, factor);
}

/* Two layers of one block of 4 `gap` values. Takes and leaves values of at most 1.5 q. */
INLINE void forward_block(int16_t *a, size_t gap, size_t root) {
  const int32_t outer = root_factor(root), left = root_factor(2 * root),
                right = root_factor(2 * root + 1);
  const int16_t *end = a + gap;
  do {
    pair16 x0 = pair_times(pair_load(a), FACTOR_ONE), x2 = pair_load(a + 2 * gap);
    forward_step(&x0, &x2, outer);
    pair16 x1 = pair_load(a + gap), x3 = pair_load(a + 3 * gap);
    forward_step(&x1, &x3, outer);
    forward_step(&x0, &x1, left);
    pair_store(a, x0);
    pair_store(a + gap, x1);
    forward_step(&x2, &x3, right);
    pair_store(a + 2 * gap, x2);
    pair_store(a + 3 * gap, x3);
  } while ((a += 2) != end);
}

/* Its inverse, times 4, for centred values. `root` is the mirror image of the forward one. */
INLINE void inverse_block(int16_t *a, size_t gap, size_t root) {
  const int32_t outer = root_factor(root), left = root_factor(2 * root + 1),
                right = root_factor(2 * root);
  const int16_t *end = a + gap;
  do {
    pair16 x0 = pair_load(a), x1 = pair_load(a + gap);
    inverse_step(&x0, &x1, left);
    pair16 x2 = pair_load(a + 2 * gap), x3 = pair_load(a + 3 * gap);
    inverse_step(&x2, &x3, right);
    inverse_step(&x0, &x2, outer);
    pair_store(a, pair_times(x0, FACTOR_ONE));
    pair_store(a + 2 * gap, x2);
    inverse_step(&x1, &x3, outer);
    pair_store(a + gap, pair_times(x1, FACTOR_ONE));
    pair_store(a + 3 * gap, x3);
  } while ((a += 2) != end);
}

/* Degree 1024 has one layer more, across its two halves of this size. */
enum { HALF_SIZE = 512 };
INLINE bool has_halves(unsigned logn) { return MAX_LOGN == 10 && logn == 10; }

void ntt_forward(int16_t *a, unsigned logn) {
  assert_within(a, logn, Q);
  for (size_t j = 0; has_halves(logn) && j < HALF_SIZE; j += 2) {
    pair16 x = pair_load(a + j), y = pair_load(a + HALF_SIZE + j);
    forward_step(&x, &y, root_factor(1));
    pair_store(a + j, x);
    pair_store(a + HALF_SIZE + j, y);
  }
  size_t blocks = has_halves(logn) ? 2 : 1;
  for (size_t gap = HALF_SIZE / 4; gap >= 2; gap /= 4, blocks *= 4) {
    for (size_t u = 0; u < blocks; u++) forward_block(a + 4 * gap * u, gap, blocks + u);
  }
  /* Adding fractions centres the results too. Their two errors stay below 0.45 together. */
  for (size_t u = 0; u < blocks; u++) {
    const pair16 pair = pair_load(a + 2 * u);
    const int32_t x = smulwb(FACTOR_ONE, pair), y = smulwt(root_factor(blocks + u), pair);
    pair_store(a + 2 * u, pair_of_fractions(x + y, x - y));
  }
}

void ntt_inverse(int16_t *a, unsigned logn) {
  assert_within(a, logn, Q);
  const int32_t scale = factor_of(ntt_inverse_of_degree(logn));
  size_t blocks = (size_t)1 << (logn - 1);
  for (size_t u = 0; u < blocks; u++) {
    const pair16 pair = pair_load(a + 2 * u), mixed = ssax(pair, pair);
    const int32_t factor = factor_of(single_times(fsimd_ntt_roots[2 * blocks - 1 - u], scale));
    pair_store(a + 2 * u, pair_of_fractions(smulwb(scale, mixed), smulwt(factor, mixed)));
  }
  for (size_t gap = 2; gap <= HALF_SIZE / 4; gap *= 4) {
    blocks /= 4;
    for (size_t u = 0; u < blocks; u++) inverse_block(a + 4 * gap * u, gap, 2 * blocks - 1 - u);
  }
  for (size_t j = 0; has_halves(logn) && j < HALF_SIZE; j += 2) {
    pair16 x = pair_load(a + j), y = pair_load(a + HALF_SIZE + j);
    inverse_step(&x, &y, root_factor(1));
    pair_store(a + j, pair_times(x, FACTOR_ONE));
    pair_store(a + HALF_SIZE + j, y);
  }
}

void ntt_multiply(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn) {
  assert_within(a, logn, Q);
  assert_within(b, logn, HALF_Q);
  for (size_t j = 0; j < (size_t)1 << logn; j += 2) {
    const pair16 pair = pair_load(a + j);
    pair_store(out + j,
               pair_of_fractions(smulwb(factor_of(b[j]), pair), smulwt(factor_of(b[j + 1]), pair)));
  }
}

/* x^(q - 2), where q - 2 is 10 followed by twelve ones in binary. */
static int16_t reciprocal(int16_t x) {
  int16_t power = single_times(x, factor_of(x));
  for (size_t bit = 0; bit < 12; bit++)
    power = single_times(single_times(power, factor_of(power)), factor_of(x));
  return power;
}

/* The inverse of a value is the product of those before it and those after it, over that of all. */
uint32_t ntt_invert(int16_t *out, const int16_t *a, unsigned logn) {
  assert_within(a, logn, HALF_Q);
  const size_t last = ((size_t)1 << logn) - 1;
  out[last] = 1;
  for (size_t j = last; j > 0; j--) out[j - 1] = single_times(out[j], factor_of(a[j]));
  const int16_t all = single_times(out[0], factor_of(a[0]));
  int16_t before = reciprocal(all);
  for (size_t j = 0; j <= last; j++) {
    const int32_t factor = factor_of(before);
    out[j] = single_times(out[j], factor);
    before = single_times(a[j], factor);
  }
  return ~nonzero_mask32((uint32_t)all);
}
