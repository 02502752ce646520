/* The FFT for any vector width. Layers whose partners lie two or more vectors apart run two to a
 * pass. The rest stay in two vectors: each zip brings the next layer's partners face to face, with
 * its twiddles in table order, and one more zip restores the slots' order. */
#include "kernels/scalar/fft_loops.h"
#include "kernels/vector/complex.h"

enum { CHUNK = 2 * VF64_LANES };

INLINE void butterfly(vcplx *x, vcplx *y, vcplx w, bool inverse) {
  if (inverse) {
    vcplx_unmerge(x, y, w);
  } else {
    vcplx_merge(x, y, w);
  }
}

/* The first layer alone, when the count of wide layers is odd. */
INLINE void single_layer(double *a, size_t count, bool inverse) {
  const vcplx w = vtwiddle(1, 1);
  for (size_t j = 0; j < count / 2; j += VF64_LANES) {
    vcplx x = vslot_load(a, count, j), y = vslot_load(a, count, j + count / 2);
    butterfly(&x, &y, w, inverse);
    vslot_store(a, count, j, x);
    vslot_store(a, count, j + count / 2, y);
  }
}

/* The layer with `blocks` blocks of 4 `gap` slots, and the next one. */
INLINE void double_layer(double *a, size_t count, size_t blocks, size_t gap, bool inverse) {
  for (size_t u = blocks; u < 2 * blocks; u++, a += 4 * gap) {
    const vcplx outer = vtwiddle(u, 1), left = vtwiddle(2 * u, 1), right = vtwiddle(2 * u + 1, 1);
    for (size_t j = 0; j < gap; j += VF64_LANES) {
      vcplx v[4];
      UNROLL for (size_t i = 0; i < 4; i++) v[i] = vslot_load(a, count, j + i * gap);
      UNROLL for (size_t step = 0; step < 2; step++) {
        if ((step == 1) == inverse) {
          butterfly(&v[0], &v[2], outer, inverse);
          butterfly(&v[1], &v[3], outer, inverse);
        } else {
          butterfly(&v[0], &v[1], left, inverse);
          butterfly(&v[2], &v[3], right, inverse);
        }
      }
      UNROLL for (size_t i = 0; i < 4; i++) vslot_store(a, count, j + i * gap, v[i]);
    }
  }
}

void fft_forward(double *a, unsigned logn) {
  if (logn < VF64_LOG_LANES + 2) {
    scalar_fft_forward(a, logn);
    return;
  }
  const size_t count = slot_count(logn), chunks = count / CHUNK;
  const unsigned odd = (logn - VF64_LOG_LANES) & 1;
  if (odd) single_layer(a, count, false);
  for (size_t blocks = 1 + odd, gap = count >> (2 + odd); blocks < chunks; blocks *= 4, gap /= 4) {
    double_layer(a, count, blocks, gap, false);
  }
  for (size_t u = chunks; u < 2 * chunks; u++, a += CHUNK) {
    vcplx x = vslot_load(a, count, 0), y = vslot_load(a, count, VF64_LANES);
    UNROLL for (unsigned layer = 0; layer <= VF64_LOG_LANES; layer++) {
      vcplx_merge(&x, &y, vtwiddle(u << layer, (size_t)1 << layer));
      vcplx_zip(&x, &y);
    }
    vslot_store(a, count, 0, x);
    vslot_store(a, count, VF64_LANES, y);
  }
}

void fft_inverse(double *a, unsigned logn) {
  if (logn < VF64_LOG_LANES + 2) {
    scalar_fft_inverse(a, logn);
    return;
  }
  const size_t count = slot_count(logn), chunks = count / CHUNK;
  /* A power of two, so scaling early is exact. */
  const vf64 scale = vf64_splat(fp_power_of_two(1 - (int)logn));
  for (size_t chunk = 0; chunk < chunks; chunk++) {
    const size_t j = chunk * CHUNK;
    vcplx x = vslot_load(a, count, j), y = vslot_load(a, count, j + VF64_LANES);
    UNROLL for (unsigned step = 0; step <= VF64_LOG_LANES; step++) {
      const unsigned layer = VF64_LOG_LANES - step;
      vcplx_unzip(&x, &y);
      vcplx_unmerge(&x, &y, vtwiddle((chunks + chunk) << layer, (size_t)1 << layer));
    }
    vslot_store(a, count, j, vcplx_scale(x, scale));
    vslot_store(a, count, j + VF64_LANES, vcplx_scale(y, scale));
  }
  for (size_t blocks = chunks / 4, gap = CHUNK; blocks > 0; blocks /= 4, gap *= 4) {
    double_layer(a, count, blocks, gap, true);
  }
  if ((logn - VF64_LOG_LANES) & 1) single_layer(a, count, true);
}
