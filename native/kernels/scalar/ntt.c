/* The NTT as the specification writes it, with every value kept centred. */
#include "kernels/ntt.h"

#include "core/modq.h"
#include "core/secret.h"
#include "core/tables.h"

/* For |a| <= q and a centred b. */
INLINE int16_t product(int32_t a, int32_t b) { return modq_centre_near(modq_shrink(a * b)); }

void ntt_forward(int16_t *a, unsigned logn) {
  assert_within(a, logn, Q);
  for (size_t blocks = 1, gap = (size_t)1 << (logn - 1); gap > 0; blocks *= 2, gap /= 2) {
    for (size_t u = 0; u < blocks; u++) {
      const int16_t root = fsimd_ntt_roots[blocks + u];
      for (size_t j = 2 * gap * u; j < 2 * gap * u + gap; j++) {
        const int16_t x = a[j], y = product(a[j + gap], root);
        a[j] = modq_centre_near((int16_t)(x + y));
        a[j + gap] = modq_centre_near((int16_t)(x - y));
      }
    }
  }
}

void ntt_inverse(int16_t *a, unsigned logn) {
  assert_within(a, logn, Q);
  const size_t n = (size_t)1 << logn;
  for (size_t j = 0; j < n; j++) a[j] = product(a[j], ntt_inverse_of_degree(logn));
  for (size_t blocks = n / 2, gap = 1; blocks > 0; blocks /= 2, gap *= 2) {
    for (size_t u = 0; u < blocks; u++) {
      const int16_t minus_inverse_root = fsimd_ntt_roots[2 * blocks - 1 - u];
      for (size_t j = 2 * gap * u; j < 2 * gap * u + gap; j++) {
        const int16_t x = a[j], y = a[j + gap];
        a[j] = modq_centre_near((int16_t)(x + y));
        a[j + gap] = product(y - x, minus_inverse_root);
      }
    }
  }
}

void ntt_multiply(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn) {
  assert_within(a, logn, Q);
  assert_within(b, logn, HALF_Q);
  for (size_t j = 0; j < (size_t)1 << logn; j++) out[j] = product(a[j], b[j]);
}

/* One power inverts the product of all values; the running products then give each inverse. */
uint32_t ntt_invert(int16_t *out, const int16_t *a, unsigned logn) {
  assert_within(a, logn, HALF_Q);
  const size_t n = (size_t)1 << logn;
  int16_t all = 1;
  for (size_t j = 0; j < n; j++) {
    out[j] = all;
    all = product(all, a[j]);
  }
  int16_t inverse = all;
  for (int bit = 12; bit >= 0; bit--) {
    inverse = product(inverse, inverse);
    if ((Q - 2) >> bit & 1) inverse = product(inverse, all);
  }
  for (size_t j = n; j-- > 0;) {
    out[j] = product(out[j], inverse);
    inverse = product(inverse, a[j]);
  }
  return ~nonzero_mask32((uint32_t)all);
}
