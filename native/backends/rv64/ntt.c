/* The NTT in 64-bit registers, with three layers to a pass. Values between passes have 32 bits, so
 * no sum is ever reduced.
 *
 * A product takes two instructions, after Lemire, Kaser and Kurz, "Faster remainder by direct
 * computation". With M = ceil(2^64 / q) and 0 <= x < 2^48, the low word of x M is the fraction x/q
 * mod 1, too large by less than 1/q. Read as a signed number and multiplied by q, its high word is
 * the centred residue. Multiples of q keep every x from being negative. */
#include "kernels/ntt.h"

#include "core/secret.h"
#include "core/secret.h"
#include "core/tables.h"

enum {
  PASS_LAYERS = 3,
  PASS_VALUES = 1 << PASS_LAYERS,
  /* The forward transform moves a value of at most q by at most q/2 in each layer. */
  FORWARD_LIFT = 6 * Q,
  /* The inverse at most doubles it. */
  INVERSE_LIFT = MAX_N * Q,
};

#define RECIPROCAL (UINT64_MAX / Q + 1)

/* A multiplier of at least -q, made ready for `times`. */
INLINE uint64_t prepared(int64_t factor) { return barrier64((uint64_t)(factor + Q) * RECIPROCAL); }

/* The centred product, for 0 <= a < 2^32. From C, clang 19 makes four instructions of this mulh. */
INLINE int64_t times(int64_t a, uint64_t factor) {
  int64_t residue;
  __asm__("mulh %0, %1, %2" : "=r"(residue) : "r"((uint64_t)a * factor), "r"((int64_t)Q));
  return residue;
}

/* The centred product, for |a| <= q and |b| <= q. */
INLINE int64_t product(int64_t a, int64_t b) { return times(a * b + Q * Q, RECIPROCAL); }

/* The inverse walks each layer's roots backwards, which gives minus their inverses. */
INLINE uint64_t root_of(size_t blocks, size_t block, bool inverse) {
  return prepared(fsimd_ntt_roots[inverse ? 2 * blocks - 1 - block : blocks + block]);
}

INLINE void butterfly(int64_t *x, int64_t *y, uint64_t root, bool inverse) {
  const int64_t first = *x, second = inverse ? *y : times(*y, root);
  *x = first + second;
  *y = inverse ? times(second - first + INVERSE_LIFT, root) : first - second;
}

typedef enum { FIRST_PASS, MIDDLE_PASS, LAST_PASS } pass_kind;

INLINE int64_t load_value(const int16_t *a, const int32_t *wide, size_t i, pass_kind kind,
                          bool inverse) {
  if (kind != FIRST_PASS) return wide[i];
  return inverse ? a[i] : a[i] + (int64_t)FORWARD_LIFT;
}

/* The layer that has `blocks` blocks and the two after it, in groups whose values lie `gap` apart.
 * The first pass reads `a`, and the last writes it, times `scale`. */
INLINE void pass(int16_t *a, int32_t *wide, size_t blocks, size_t gap, pass_kind kind, bool inverse,
                 uint64_t scale) {
  for (size_t u = 0; u < blocks; u++, a += PASS_VALUES * gap, wide += PASS_VALUES * gap) {
    uint64_t roots[PASS_VALUES];
    UNROLL for (size_t i = 1; i < PASS_VALUES; i++) {
      const size_t within = i < 2 ? 1 : i < 4 ? 2 : 4;
      roots[i] = root_of(blocks * within, u * within + i - within, inverse);
    }
    for (size_t j = 0; j < gap; j++) {
      int64_t v[PASS_VALUES];
      UNROLL for (size_t i = 0; i < PASS_VALUES; i++) {
        v[i] = load_value(a + j, wide + j, i * gap, kind, inverse);
      }
      UNROLL for (size_t step = 0; step < PASS_LAYERS; step++) {
        const size_t reach = inverse ? (size_t)1 << step : (size_t)PASS_VALUES / 2 >> step;
        UNROLL for (size_t i = 0; i < PASS_VALUES; i++) {
          if (i & reach) continue;
          butterfly(&v[i], &v[i + reach], roots[(PASS_VALUES + i) / (2 * reach)], inverse);
        }
      }
      UNROLL for (size_t i = 0; i < PASS_VALUES; i++) {
        if (kind == LAST_PASS) {
          a[j + i * gap] = (int16_t)times(inverse ? v[i] + INVERSE_LIFT : v[i], scale);
        } else {
          wide[j + i * gap] = (int32_t)v[i];
        }
      }
    }
  }
}

/* Falcon-1024's tenth layer, which comes after the first three. */
INLINE void extra_layer(int32_t *wide, bool inverse) {
  enum { GAP = PASS_VALUES * PASS_VALUES };
  for (size_t u = 0; u < PASS_VALUES; u++, wide += 2 * GAP) {
    const uint64_t root = root_of(PASS_VALUES, u, inverse);
    for (size_t j = 0; j < GAP; j += 4) {
      UNROLL for (size_t i = 0; i < 4; i++) {
        int64_t x = wide[j + i], y = wide[j + i + GAP];
        butterfly(&x, &y, root, inverse);
        wide[j + i] = (int32_t)x;
        wide[j + i + GAP] = (int32_t)y;
      }
    }
  }
}

void ntt_forward(int16_t *a, unsigned logn) {
  assert_within(a, logn, Q);
  int32_t wide[MAX_N];
  const size_t groups = ((size_t)1 << logn) / PASS_VALUES;
  pass(a, wide, 1, groups, FIRST_PASS, false, 0);
  if (MAX_LOGN == 10 && logn == 10) extra_layer(wide, false);
  pass(a, wide, groups / PASS_VALUES, PASS_VALUES, MIDDLE_PASS, false, 0);
  pass(a, wide, groups, 1, LAST_PASS, false, RECIPROCAL);
}

void ntt_inverse(int16_t *a, unsigned logn) {
  assert_within(a, logn, Q);
  int32_t wide[MAX_N];
  const size_t groups = ((size_t)1 << logn) / PASS_VALUES;
  pass(a, wide, groups, 1, FIRST_PASS, true, 0);
  pass(a, wide, groups / PASS_VALUES, PASS_VALUES, MIDDLE_PASS, true, 0);
  if (MAX_LOGN == 10 && logn == 10) extra_layer(wide, true);
  pass(a, wide, 1, groups, LAST_PASS, true, prepared(ntt_inverse_of_degree(logn)));
}

void ntt_multiply(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn) {
  assert_within(a, logn, Q);
  assert_within(b, logn, HALF_Q);
  for (size_t j = 0; j < (size_t)1 << logn; j += 4) {
    int64_t v[4];
    UNROLL for (size_t i = 0; i < 4; i++) v[i] = product(a[j + i], b[j + i]);
    UNROLL for (size_t i = 0; i < 4; i++) out[j + i] = (int16_t)v[i];
  }
}

static int64_t inverse_of(int64_t value) {
  int64_t power = 1;
  for (unsigned exponent = Q - 2; exponent != 0; exponent /= 2, value = product(value, value)) {
    if (exponent % 2) power = product(power, value);
  }
  return power;
}

/* Montgomery's batch inversion, in four chains whose products overlap in the multiplier. */
uint32_t ntt_invert(int16_t *out, const int16_t *a, unsigned logn) {
  assert_within(a, logn, HALF_Q);
  int64_t chains[4] = {1, 1, 1, 1};
  size_t j = 0;
  for (; j < (size_t)1 << logn; j += 4) {
    UNROLL for (size_t i = 0; i < 4; i++) {
      out[j + i] = (int16_t)chains[i];
      chains[i] = product(chains[i], a[j + i]);
    }
  }
  UNROLL for (size_t i = 0; i < 4; i++) chains[i] = inverse_of(chains[i]);
  while (j > 0) {
    j -= 4;
    UNROLL for (size_t i = 0; i < 4; i++) {
      const uint64_t factor = prepared(chains[i]);
      out[j + i] = (int16_t)times(out[j + i] + Q, factor);
      chains[i] = times(a[j + i] + Q, factor);
    }
  }
  /* Each chain ends at 1, or at 0 if it met a zero. */
  return (uint32_t)(chains[0] & chains[1] & chains[2] & chains[3]) ^ 1;
}
