/* The NTT in signed 16-bit lanes, for any vector width, with the passes of kernels/vector/fft.c.
 * Products are Barrett's. A lane holds 2.66 q; the comments give bounds as multiples of q. */
#include "kernels/ntt.h"

#include "kernels/vector.h"

#include "core/tables.h"

enum { CHUNK = 2 * VI16_LANES };

/* A centred multiplier, with its quotient 2^15 value / q to within 0.54. */
typedef struct {
  vi16 value, quotient;
} factor;

/* Loaded once per call, so that they stay in registers. */
typedef struct {
  vi16 q, half_q, fraction, reducer;
} constants;

INLINE constants load_constants(void) {
  /* 2^15/q = 2 + 21838/2^15, and 21 is 2^18/q, rounded. */
  static const int16_t values[4] = {Q, HALF_Q, 21838, 21};
  const int16_t *table = vector_table(values);
  return (constants){vi16_splat(table[0]), vi16_splat(table[1]), vi16_splat(table[2]),
                     vi16_splat(table[3])};
}

INLINE factor make_factor(vi16 value, const constants *k) {
  return (factor){value, value + value + vi16_mul_round(value, k->fraction)};
}

/* At most 0.5 + 0.203 |a|. */
INLINE vi16 multiply(vi16 a, factor b, const constants *k) {
  return (vi16)((vu16)a * (vu16)b.value - (vu16)vi16_mul_round(a, b.quotient) * (vu16)k->q);
}

/* At most 0.501 + 0.016 |a|. */
INLINE vi16 reduce(vi16 a, const constants *k) {
  return (vi16)((vu16)a - (vu16)vi16_mul_round(a >> 3, k->reducer) * (vu16)k->q);
}

/* For |a| <= 1.5. */
INLINE vi16 centre(vi16 a, const constants *k) {
  return a - ((a > k->half_q) & k->q) + ((a < -k->half_q) & k->q);
}

INLINE vi16 centred_product(vi16 a, vi16 b, const constants *k) {
  return centre(multiply(a, make_factor(b, k), k), k);
}

INLINE factor roots(size_t index, size_t count, const constants *k) {
  return make_factor(vi16_load_repeat(fsimd_ntt_roots + index, count), k);
}

/* Takes a bound B to 0.5 + 1.203 B, or to 1.001 + 0.219 B when it reduces. Reducing in every other
 * layer holds the pair of bounds at 1.71 and 2.56. */
INLINE void forward_butterfly(vi16 *x, vi16 *y, factor root, bool reduces, const constants *k) {
  const vi16 base = reduces ? reduce(*x, k) : *x, product = multiply(*y, root, k);
  *x = base + product;
  *y = base - product;
}

/* Keeps a bound of 1. `root` is minus the inverse of the forward one. */
INLINE void inverse_butterfly(vi16 *x, vi16 *y, factor root, const constants *k) {
  const vi16 sum = *x + *y;
  *y = multiply(*y - *x, root, k);
  *x = reduce(sum, k);
}

void ntt_forward(int16_t *a, unsigned logn) {
  assert_within(a, logn, Q);
  const constants k = load_constants();
  const size_t n = (size_t)1 << logn, chunks = n / CHUNK;
  const unsigned odd = (logn - VI16_LOG_LANES - 1) & 1;
  if (odd) {
    const factor root = roots(1, 1, &k);
    for (size_t j = 0; j < n / 2; j += VI16_LANES) {
      vi16 x = vi16_load(a + j), y = vi16_load(a + j + n / 2);
      forward_butterfly(&x, &y, root, false, &k);
      vi16_store(a + j, x);
      vi16_store(a + j + n / 2, y);
    }
  }
  for (size_t blocks = 1 + odd, gap = n >> (2 + odd); blocks < chunks; blocks *= 4, gap /= 4) {
    int16_t *block = a;
    for (size_t u = blocks; u < 2 * blocks; u++, block += 4 * gap) {
      const factor outer = roots(u, 1, &k), left = roots(2 * u, 1, &k),
                   right = roots(2 * u + 1, 1, &k);
      for (size_t j = 0; j < gap; j += VI16_LANES) {
        vi16 v[4];
        UNROLL for (size_t i = 0; i < 4; i++) v[i] = vi16_load(block + j + i * gap);
        forward_butterfly(&v[0], &v[2], outer, true, &k);
        forward_butterfly(&v[1], &v[3], outer, true, &k);
        forward_butterfly(&v[0], &v[1], left, false, &k);
        forward_butterfly(&v[2], &v[3], right, false, &k);
        UNROLL for (size_t i = 0; i < 4; i++) vi16_store(block + j + i * gap, v[i]);
      }
    }
  }
  for (size_t u = chunks; u < 2 * chunks; u++, a += CHUNK) {
    vi16 x = vi16_load(a), y = vi16_load(a + VI16_LANES);
    UNROLL for (unsigned layer = 0; layer <= VI16_LOG_LANES; layer++) {
      forward_butterfly(&x, &y, roots(u << layer, (size_t)1 << layer, &k), layer % 2 == 0, &k);
      vi16_zip(&x, &y);
    }
    vi16_store(a, centre(reduce(x, &k), &k));
    vi16_store(a + VI16_LANES, centre(reduce(y, &k), &k));
  }
}

void ntt_inverse(int16_t *a, unsigned logn) {
  assert_within(a, logn, Q);
  const constants k = load_constants();
  const size_t n = (size_t)1 << logn, chunks = n / CHUNK;
  for (size_t chunk = 0; chunk < chunks; chunk++) {
    int16_t *values = a + chunk * CHUNK;
    vi16 x = vi16_load(values), y = vi16_load(values + VI16_LANES);
    UNROLL for (unsigned step = 0; step <= VI16_LOG_LANES; step++) {
      const unsigned layer = VI16_LOG_LANES - step;
      const vi16 mirrored = vi16_load_repeat(fsimd_ntt_roots + ((2 * chunks - 1 - chunk) << layer),
                                             (size_t)1 << layer);
      vi16_unzip(&x, &y);
      inverse_butterfly(&x, &y, make_factor(layer ? vi16_reverse(mirrored) : mirrored, &k), &k);
    }
    vi16_store(values, x);
    vi16_store(values + VI16_LANES, y);
  }
  for (size_t blocks = chunks / 2, gap = CHUNK; blocks > 1; blocks /= 2, gap *= 2) {
    int16_t *block = a;
    for (size_t u = 2 * blocks; u-- > blocks; block += 2 * gap) {
      const factor root = roots(u, 1, &k);
      for (size_t j = 0; j < gap; j += VI16_LANES) {
        vi16 x = vi16_load(block + j), y = vi16_load(block + j + gap);
        inverse_butterfly(&x, &y, root, &k);
        vi16_store(block + j, x);
        vi16_store(block + j + gap, y);
      }
    }
  }
  /* The last layer also divides by n. */
  const factor scale = make_factor(vi16_splat(ntt_inverse_of_degree(logn)), &k);
  const factor root =
      make_factor(centred_product(vi16_splat(fsimd_ntt_roots[1]), scale.value, &k), &k);
  for (size_t j = 0; j < n / 2; j += VI16_LANES) {
    const vi16 x = vi16_load(a + j), y = vi16_load(a + j + n / 2);
    vi16_store(a + j, centre(multiply(x + y, scale, &k), &k));
    vi16_store(a + j + n / 2, centre(multiply(y - x, root, &k), &k));
  }
}

void ntt_multiply(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn) {
  assert_within(a, logn, Q);
  assert_within(b, logn, HALF_Q);
  const constants k = load_constants();
  for (size_t j = 0; j < (size_t)1 << logn; j += VI16_LANES) {
    vi16_store(out + j, centred_product(vi16_load(a + j), vi16_load(b + j), &k));
  }
}

/* One power inverts each lane's product of values; the running products then give each inverse. */
uint32_t ntt_invert(int16_t *out, const int16_t *a, unsigned logn) {
  assert_within(a, logn, HALF_Q);
  const constants k = load_constants();
  const size_t n = (size_t)1 << logn;
  vi16 all = vi16_splat(1);
  for (size_t j = 0; j < n; j += VI16_LANES) {
    vi16_store(out + j, all);
    all = centred_product(all, vi16_load(a + j), &k);
  }
  vi16 inverse = all;
  for (int bit = 12; bit >= 0; bit--) {
    inverse = centred_product(inverse, inverse, &k);
    if ((Q - 2) >> bit & 1) inverse = centred_product(inverse, all, &k);
  }
  for (size_t j = n; j > 0; j -= VI16_LANES) {
    vi16_store(out + j - VI16_LANES, centred_product(inverse, vi16_load(out + j - VI16_LANES), &k));
    inverse = centred_product(inverse, vi16_load(a + j - VI16_LANES), &k);
  }
  /* By now each lane is 1, or 0 if it met a zero. */
  uint32_t singular = 0;
  UNROLL for (size_t i = 0; i < VI16_LANES; i++) singular |= (uint32_t)inverse[i] ^ 1;
  return singular;
}
