/* The FFT with three layers to a pass: 3+3+2 for Falcon-512 and 3+3+3 for Falcon-1024, as in
 * section 5.2.2 of the vectorized-Falcon paper. Eight slots take 16 registers, and their
 * twiddles 8. */
#include "kernels/fft.h"

#include "backends/rv64/butterflies.h"

enum { PASS_LAYERS = 3, PASS_SLOTS = 1 << PASS_LAYERS };

/* Layer l of a group uses w[2^l / 2] to w[2^l - 1]. */
INLINE void transform_group(cplx *v, const cplx *w, unsigned layers, bool inverse) {
  const size_t slots = (size_t)1 << layers;
  UNROLL for (unsigned step = 0; step < PASS_LAYERS; step++) {
    if (step >= layers) continue;
    const unsigned layer = inverse ? layers - 1 - step : step;
    const size_t gap = slots / 2 >> layer;
    UNROLL for (size_t i = 0; i < PASS_SLOTS; i++) {
      if (i >= slots || i & gap) continue;
      const size_t block = i >> (layers - layer);
      block_step(&v[i], &v[i + gap], w[(((size_t)1 << layer) + block) / 2], block, inverse);
    }
  }
}

/* The layer that has `blocks` blocks, and those after it, in groups whose slots lie `gap` apart.
 * The pass with adjacent slots also does the inverse's scaling: a power of two, so early is exact.
 */
INLINE void pass(double *re, unsigned logn, size_t blocks, size_t gap, unsigned layers,
                 bool inverse, bool scales) {
  const size_t slots = (size_t)1 << layers;
  const double scale = fp_power_of_two(1 - (int)logn);
  double *im = re + slot_count(logn);
  for (size_t u = blocks; u < 2 * blocks; u++, re += slots * gap, im += slots * gap) {
    const size_t indices[PASS_SLOTS / 2] = {u, 2 * u, 4 * u, 4 * u + 2};
    cplx w[PASS_SLOTS / 2], v[PASS_SLOTS];
    UNROLL for (size_t i = 0; i < PASS_SLOTS / 2; i++) {
      if (i < slots / 2) w[i] = twiddle(indices[i]);
    }
    for (size_t j = 0; j < gap; j++) {
      UNROLL for (size_t i = 0; i < PASS_SLOTS; i++) {
        if (i < slots) v[i] = (cplx){re[j + i * gap], im[j + i * gap]};
      }
      transform_group(v, w, layers, inverse);
      UNROLL for (size_t i = 0; i < PASS_SLOTS; i++) {
        if (i >= slots) continue;
        if (scales) v[i] = cplx_scale(v[i], scale);
        re[j + i * gap] = v[i].re;
        im[j + i * gap] = v[i].im;
      }
    }
  }
}

/* Of the logn - 1 layers, those that the wide passes leave: 1, 2 or 3. */
INLINE unsigned last_layers(unsigned logn) { return (logn - 2) % PASS_LAYERS + 1; }

INLINE void last_pass(double *a, unsigned logn, bool inverse) {
  UNROLL for (unsigned layers = 1; layers <= PASS_LAYERS; layers++) {
    if (layers == last_layers(logn)) {
      pass(a, logn, slot_count(logn) >> layers, 1, layers, inverse, inverse);
    }
  }
}

/* Falcon's middle passes get copies with a constant gap, where every address is an immediate. */
INLINE void wide_pass(double *a, unsigned logn, size_t blocks, size_t gap, bool inverse) {
  if (gap == 4) {
    pass(a, logn, blocks, 4, PASS_LAYERS, inverse, false);
  } else if (gap == 8) {
    pass(a, logn, blocks, 8, PASS_LAYERS, inverse, false);
  } else {
    pass(a, logn, blocks, gap, PASS_LAYERS, inverse, false);
  }
}

void fft_forward(double *a, unsigned logn) {
  if (logn == 1) return;
  for (unsigned done = 0; done + last_layers(logn) < logn - 1; done += PASS_LAYERS) {
    wide_pass(a, logn, (size_t)1 << done, slot_count(logn - done) / PASS_SLOTS, false);
  }
  last_pass(a, logn, false);
}

void fft_inverse(double *a, unsigned logn) {
  if (logn == 1) return;
  last_pass(a, logn, true);
  for (unsigned done = last_layers(logn); done < logn - 1; done += PASS_LAYERS) {
    wide_pass(a, logn, slot_count(logn - done) / PASS_SLOTS, (size_t)1 << done, true);
  }
}
