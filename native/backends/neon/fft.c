/* The layer-merged FFT of Nguyen and Gaj, without its fused operations. A pass keeps up to 16 slots
 * in 16 registers: Falcon-512 takes passes of 2, 2 and 4 layers, and Falcon-1024 of 2, 3 and 4. */
#include "backends/neon/slot_columns.h"
#include "backends/neon/twiddles.h"
#include "kernels/scalar/fft_loops.h"

/* The narrow pass does the four layers inside each block of 16 slots. Wide passes do the rest. */
enum { BLOCK_VECTORS = 8, BLOCK_SLOTS = 16, BLOCK_LOGN = 5 };
_Static_assert(MAX_LOGN - BLOCK_LOGN <= 2 + 3, "two wide passes are too few");

INLINE void butterfly(vcplx *x, vcplx *y, vcplx w, bool odd, bool inverse) {
  if (inverse) {
    compact_unmerge(x, y, w, odd);
  } else {
    compact_merge(x, y, w, odd);
  }
}

/* The twiddles of block u and of the blocks under it, as a heap whose odd entries after the first
 * are left out: w[0] is twiddle u itself, and w[k] is the twiddle of the heap's node 2k. */
INLINE void load_twiddles(vcplx w[4], size_t u, unsigned layers) {
  const vcplx even = compact_splat(u / 2);
  w[0] = u % 2 ? times_i(even) : even;
  if (layers > 1) w[1] = compact_splat(u);
  if (layers > 2) {
    w[2] = compact_splat(2 * u);
    w[3] = compact_splat(2 * u + 1);
  }
}

/* All the layers among 2^layers vectors. */
INLINE void merged_layers(vcplx *v, const vcplx w[4], unsigned layers, bool inverse) {
  const size_t vectors = (size_t)1 << layers;
  UNROLL for (unsigned step = 0; step < layers; step++) {
    const unsigned layer = inverse ? layers - 1 - step : step;
    const size_t gap = vectors >> (layer + 1);
    UNROLL for (size_t i = 0; i < vectors; i++) {
      if (i & gap) continue;
      const size_t node = (vectors + i) >> (layers - layer);
      butterfly(&v[i], &v[i + gap], w[node / 2], node > 1 && node % 2, inverse);
    }
  }
}

/* `layers` layers, from number `first` on. */
INLINE void wide_pass(double *a, size_t count, unsigned first, unsigned layers, bool inverse) {
  const size_t vectors = (size_t)1 << layers;
  const size_t blocks = (size_t)1 << first, size = count >> first, gap = size >> layers;
  for (size_t u = blocks; u < 2 * blocks; u++, a += size) {
    vcplx w[4];
    load_twiddles(w, u, layers);
    for (double *slots = a; slots < a + gap; slots += VF64_LANES) {
      vcplx v[BLOCK_VECTORS];
      UNROLL for (size_t i = 0; i < vectors; i++) v[i] = vslot_load(slots, count, i * gap);
      merged_layers(v, w, layers, inverse);
      UNROLL for (size_t i = 0; i < vectors; i++) vslot_store(slots, count, i * gap, v[i]);
    }
  }
}

/* One copy of the pass for each depth, so that its vectors stay in registers. */
INLINE void wide_layers(double *a, size_t count, unsigned first, unsigned layers, bool inverse) {
  if (layers == 1) wide_pass(a, count, first, 1, inverse);
  if (layers == 2) wide_pass(a, count, first, 2, inverse);
  if (layers == 3) wide_pass(a, count, first, 3, inverse);
}

/* The last layer of eight slots in columns, whose twiddles are entries k and k + 1. */
INLINE void last_layer(vcplx columns[4], size_t k, bool inverse) {
  const vcplx w = compact_pair(k);
  butterfly(&columns[0], &columns[1], w, false, inverse);
  butterfly(&columns[2], &columns[3], w, true, inverse);
}

static void narrow_forward(double *a, size_t count) {
  for (size_t u = count / BLOCK_SLOTS; u < 2 * count / BLOCK_SLOTS; u++, a += BLOCK_SLOTS) {
    vcplx v[BLOCK_VECTORS], w[4];
    UNROLL for (size_t i = 0; i < BLOCK_VECTORS; i++) v[i] = vslot_load(a, count, 2 * i);
    load_twiddles(w, u, 3);
    merged_layers(v, w, 3, false);
    UNROLL for (size_t half = 0; half < 2; half++) {
      columns_from_rows(v + 4 * half);
      last_layer(v + 4 * half, 4 * u + 2 * half, false);
      columns_store(a + 8 * half, count, v + 4 * half);
    }
  }
}

/* Also divides by the count of slots. That is a power of two, so scaling early is exact. */
static void narrow_inverse(double *a, size_t count, vf64 scale) {
  for (size_t u = count / BLOCK_SLOTS; u < 2 * count / BLOCK_SLOTS; u++, a += BLOCK_SLOTS) {
    vcplx v[BLOCK_VECTORS], w[4];
    UNROLL for (size_t half = 0; half < 2; half++) {
      columns_load(v + 4 * half, a + 8 * half, count);
      last_layer(v + 4 * half, 4 * u + 2 * half, true);
      rows_from_columns(v + 4 * half);
    }
    load_twiddles(w, u, 3);
    merged_layers(v, w, 3, true);
    UNROLL for (size_t i = 0; i < BLOCK_VECTORS; i++) {
      vslot_store(a, count, 2 * i, vcplx_scale(v[i], scale));
    }
  }
}

void fft_forward(double *a, unsigned logn) {
  if (logn < BLOCK_LOGN) {
    scalar_fft_forward(a, logn);
    return;
  }
  const size_t count = slot_count(logn);
  const unsigned wide = logn - BLOCK_LOGN;
  for (unsigned first = 0; first < wide;) {
    const unsigned end = wide - first > 3 ? 2 : wide;
    wide_layers(a, count, first, end - first, false);
    first = end;
  }
  narrow_forward(a, count);
}

void fft_inverse(double *a, unsigned logn) {
  if (logn < BLOCK_LOGN) {
    scalar_fft_inverse(a, logn);
    return;
  }
  const size_t count = slot_count(logn);
  const unsigned wide = logn - BLOCK_LOGN;
  narrow_inverse(a, count, vf64_splat(fp_power_of_two(1 - (int)logn)));
  for (unsigned end = wide; end > 0;) {
    const unsigned first = end > 3 ? 2 : 0;
    wide_layers(a, count, first, end - first, true);
    end = first;
  }
}
