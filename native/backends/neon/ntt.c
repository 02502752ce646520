/* The NTT of Nguyen and Gaj, in two passes. The wide pass does 3 or 4 layers. The narrow pass does
 * the other 6 on blocks of 64 values: three between rows, and after a transposition three between
 * columns. Bounds are multiples of q. */
#include "kernels/ntt.h"

#include "backends/neon/barrett.h"
#include "core/tables.h"

enum { SIDE = 8, BLOCK = SIDE * SIDE, BLOCK_LAYERS = 6, MAX_VECTORS = 16 };

/* The layers that centre their sums' first terms, as bits. A bound B grows to 0.5 + 1.203 B, or in
 * such a layer to 1 + 0.203 B. From 1, this schedule peaks at 2.55 and ends below 2.3. */
enum { CENTRED_WIDE = 4, CENTRED_ROWS = 5, CENTRED_COLUMNS = 2 };

/* All the layers among 2^layers vectors. `roots` is a heap, with the first layer's root at 1. */
INLINE void forward_layers(int16x8_t *v, unsigned layers, const multiplier *roots,
                           unsigned centred) {
  const size_t vectors = (size_t)1 << layers;
  UNROLL for (unsigned layer = 0; layer < layers; layer++) {
    const size_t gap = vectors >> (layer + 1);
    UNROLL for (size_t i = 0; i < vectors; i++) {
      if (i & gap) continue;
      const int16x8_t x = centred >> layer & 1 ? barrett_centre(v[i]) : v[i];
      const int16x8_t product =
          barrett_product(v[i + gap], roots[(vectors + i) >> (layers - layer)]);
      v[i] = x + product;
      v[i + gap] = x - product;
    }
  }
}

/* Keeps a bound of 1. A node's inverse root is minus the root of its mirror image in the layer, so
 * `roots` is the heap of the mirrored block. */
INLINE void inverse_layers(int16x8_t *v, unsigned layers, const multiplier *roots) {
  const size_t vectors = (size_t)1 << layers;
  UNROLL for (size_t gap = 1; gap < vectors; gap *= 2) {
    UNROLL for (size_t i = 0; i < vectors; i++) {
      if (i & gap) continue;
      const int16x8_t x = v[i], y = v[i + gap];
      v[i] = barrett_shrink(x + y);
      v[i + gap] = barrett_product(y - x, roots[(2 * vectors - 1 - i) / (2 * gap)]);
    }
  }
}

/* Gives each lane of `packed` a multiplier of its own. */
INLINE void spread_roots(multiplier roots[SIDE], int16x8_t packed) {
  const multiplier all = multiplier_of(packed);
  UNROLL for (size_t i = 0; i < SIDE; i++) {
    roots[i] = (multiplier){vdupq_n_s16(all.b[i]), vdupq_n_s16(all.ratio[i])};
  }
}

/* The heap under node u, for the layers between rows. */
INLINE void row_roots(multiplier roots[SIDE], size_t u) {
  const int16_t *table = fsimd_ntt_roots;
  const int16x4_t upper = {0, table[u], table[2 * u], table[2 * u + 1]};
  spread_roots(roots, vcombine_s16(upper, vld1_s16(table + 4 * u)));
}

/* Lane l is the heap under node 8u + l, for the layers between columns. */
INLINE void column_roots(multiplier roots[SIDE], size_t u) {
  const int16x8x2_t second = vld2q_s16(fsimd_ntt_roots + 16 * u);
  const int16x8x4_t third = vld4q_s16(fsimd_ntt_roots + 32 * u);
  roots[1] = multiplier_of(vld1q_s16(fsimd_ntt_roots + 8 * u));
  UNROLL for (size_t i = 0; i < 2; i++) roots[2 + i] = multiplier_of(second.val[i]);
  UNROLL for (size_t i = 0; i < 4; i++) roots[4 + i] = multiplier_of(third.val[i]);
}

/* Three perfect shuffles. */
INLINE void transpose(int16x8_t v[SIDE]) {
  UNROLL for (size_t gap = SIDE / 2; gap > 0; gap /= 2) {
    UNROLL for (size_t i = 0; i < SIDE; i++) {
      if (i & gap) continue;
      const int16x8x2_t zipped = vzipq_s16(v[i], v[i + gap]);
      v[i] = zipped.val[0];
      v[i + gap] = zipped.val[1];
    }
  }
}

/* The inverse also divides by n and centres. */
INLINE void wide_pass(int16_t *a, unsigned logn, bool inverse) {
  const unsigned layers = logn - BLOCK_LAYERS;
  const size_t vectors = (size_t)1 << layers;
  const multiplier scale = multiplier_of(vdupq_n_s16(ntt_inverse_of_degree(logn)));
  multiplier roots[MAX_VECTORS];
  spread_roots(roots, vld1q_s16(fsimd_ntt_roots));
  spread_roots(roots + SIDE, vld1q_s16(fsimd_ntt_roots + SIDE));
  for (int16_t *values = a; values < a + BLOCK; values += SIDE) {
    int16x8_t v[MAX_VECTORS];
    UNROLL for (size_t i = 0; i < vectors; i++) v[i] = vld1q_s16(values + i * BLOCK);
    if (inverse) {
      inverse_layers(v, layers, roots);
    } else {
      forward_layers(v, layers, roots, CENTRED_WIDE);
    }
    UNROLL for (size_t i = 0; i < vectors; i++) {
      vst1q_s16(values + i * BLOCK, inverse ? barrett_centre(barrett_product(v[i], scale)) : v[i]);
    }
  }
}

INLINE void wide_pass_of_degree(int16_t *a, unsigned logn, bool inverse) {
  if (logn == 9) {
    wide_pass(a, 9, inverse);
  } else {
    wide_pass(a, MAX_LOGN, inverse);
  }
}

void ntt_forward(int16_t *a, unsigned logn) {
  assert_within(a, logn, Q);
  wide_pass_of_degree(a, logn, false);
  const size_t blocks = (size_t)1 << (logn - BLOCK_LAYERS);
  for (size_t u = blocks; u < 2 * blocks; u++, a += BLOCK) {
    int16x8_t v[SIDE];
    multiplier roots[SIDE];
    UNROLL for (size_t i = 0; i < SIDE; i++) v[i] = vld1q_s16(a + i * SIDE);
    row_roots(roots, u);
    forward_layers(v, 3, roots, CENTRED_ROWS);
    transpose(v);
    column_roots(roots, u);
    forward_layers(v, 3, roots, CENTRED_COLUMNS);
    transpose(v);
    UNROLL for (size_t i = 0; i < SIDE; i++) vst1q_s16(a + i * SIDE, barrett_centre(v[i]));
  }
}

/* The rows enter the transposition last to first, which mirrors the lanes for free. */
void ntt_inverse(int16_t *a, unsigned logn) {
  assert_within(a, logn, Q);
  const size_t blocks = (size_t)1 << (logn - BLOCK_LAYERS);
  int16_t *block = a;
  for (size_t mirror = 2 * blocks - 1; mirror >= blocks; mirror--, block += BLOCK) {
    int16x8_t v[SIDE], rows[SIDE];
    multiplier roots[SIDE];
    UNROLL for (size_t i = 0; i < SIDE; i++) v[SIDE - 1 - i] = vld1q_s16(block + i * SIDE);
    transpose(v);
    column_roots(roots, mirror);
    inverse_layers(v, 3, roots);
    transpose(v);
    UNROLL for (size_t i = 0; i < SIDE; i++) rows[i] = v[SIDE - 1 - i];
    row_roots(roots, mirror);
    inverse_layers(rows, 3, roots);
    UNROLL for (size_t i = 0; i < SIDE; i++) vst1q_s16(block + i * SIDE, rows[i]);
  }
  wide_pass_of_degree(a, logn, true);
}
