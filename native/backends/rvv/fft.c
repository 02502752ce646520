/* The FFT in two passes over memory, after section 5.2.1 of the vectorized-Falcon paper: 4+4 layers
 * for Falcon-512 and 4+5 for Falcon-1024, or 4+4+1 where a vector holds only two doubles.
 *
 * A group is eight complex vectors, in 16 registers. Three layers pair whole vectors. For each
 * further one, two vectors trade lanes, which brings that layer's partners face to face. */
#include "kernels/fft.h"

#include "core/secret.h"
#include "backends/rvv/complex_lanes.h"

enum { GROUP = 8, RUN_LANES = 4, RUN = GROUP * RUN_LANES };

/* Vectors cannot form arrays, but their addresses can. Unrolling resolves them. */
#define DECLARE_GROUP(v)                                        \
  vcplx part0, part1, part2, part3, part4, part5, part6, part7; \
  vcplx *const v[GROUP] = {&part0, &part1, &part2, &part3, &part4, &part5, &part6, &part7}

/* The twiddles from an index on. Left free to fetch all of a group's at once, clang spills vectors.
 */
INLINE source twiddles_at(size_t index) {
  return (source){hide_address(fsimd_twiddle_re + index), hide_address(fsimd_twiddle_im + index)};
}

/* Layer 0, 1 or 2 of the group that is block u. */
INLINE void whole_vector_layer(vcplx *const *v, size_t u, unsigned layer, bool inverse, size_t vl) {
  const size_t reach = GROUP / 2 >> layer;
  const source w = from_twiddle(u << layer);
  UNROLL for (size_t i = 0; i < GROUP; i++) {
    if (i & reach) continue;
    const size_t block = i / (2 * reach);
    vcplx_step_all(v[i], v[i + reach], (cplx){w.re[block], w.im[block]}, inverse, vl);
  }
}

/* The inverse's last layer also scales. By a power of two, so the twiddle can take its share. */
INLINE void scaling_layer(vcplx *const *v, double scale, size_t vl) {
  UNROLL for (size_t i = 0; i < GROUP / 2; i++) {
    vcplx_step_all(v[i], v[i + GROUP / 2], cplx_scale(twiddle(1), scale), true, vl);
    *v[i] = vcplx_scale(*v[i], scale, vl);
  }
}

INLINE void whole_vector_layers(vcplx *const *v, size_t u, bool has_first, bool inverse,
                                size_t vl) {
  if (!inverse && has_first) whole_vector_layer(v, u, 0, inverse, vl);
  whole_vector_layer(v, u, inverse ? 2 : 1, inverse, vl);
  whole_vector_layer(v, u, inverse ? 1 : 2, inverse, vl);
  if (inverse && has_first) whole_vector_layer(v, u, 0, inverse, vl);
}

/* The lanes whose number has this bit. */
INLINE vbool64_t lanes_with(size_t bit, size_t vl) {
  return __riscv_vmsne(__riscv_vand(lane_numbers(vl), bit, vl), 0, vl);
}

/* In each pair of vectors, the first's `upper` lanes change places with the second's lanes
 * `distance` below them. */
INLINE void trade_lanes(vcplx *const *v, vbool64_t upper, size_t distance, size_t vl) {
  UNROLL for (size_t i = 0; i < GROUP; i += 2) {
    const vcplx x = *v[i], y = *v[i + 1];
    const vcplx lowered = vcplx_of(__riscv_vslidedown(re_of(x), distance, vl),
                                   __riscv_vslidedown(im_of(x), distance, vl));
    *v[i] = vcplx_of(__riscv_vslideup_mu(upper, re_of(x), re_of(y), distance, vl),
                     __riscv_vslideup_mu(upper, im_of(x), im_of(y), distance, vl));
    *v[i + 1] = vcplx_of(__riscv_vmerge(re_of(lowered), re_of(y), upper, vl),
                         __riscv_vmerge(im_of(lowered), im_of(y), upper, vl));
  }
}

/* Layer 3, which pairs the halves of each vector. Outside it, the halves are traded: vector 2i has
 * the lower halves of 2i and 2i + 1. */
INLINE void half_vector_layer(vcplx *const *v, size_t u, vbool64_t upper, bool inverse, size_t vl) {
  const vuint64m1_t offsets =
      __riscv_vmerge(__riscv_vmv_v_x_u64m1(0, vl), sizeof(double), upper, vl);
  if (!inverse) trade_lanes(v, upper, vl / 2, vl);
  const source w = twiddles_at(GROUP * u);
  UNROLL for (size_t i = 0; i < GROUP; i += 2) {
    vcplx_step(v[i], v[i + 1], vcplx_gather((source){w.re + i, w.im + i}, offsets, vl), inverse,
               vl);
  }
  if (inverse) trade_lanes(v, upper, vl / 2, vl);
}

/* Moves a cursor out of the compiler's sight. It would keep 32 offsets, and spill them. */
INLINE void advance(sink *cursor, size_t slots) {
  cursor->re += slots;
  cursor->im += slots;
  __asm__("" : "+r"(cursor->re), "+r"(cursor->im));
}

/* The layer with `blocks` blocks, each of 16 slots or more, and the three after it. A group samples
 * its block evenly, with strided loads: each vector spans one part of eight. */
INLINE void strided_pass(double *a, unsigned logn, size_t blocks, bool inverse) {
  const size_t count = slot_count(logn), part = count / blocks / GROUP;
  const size_t vl = real_lanes(part), stride = part >> __builtin_ctzll(vl);
  const bool scales = inverse && blocks == 1;
  const vbool64_t upper = lanes_with(vl / 2, vl);
  /* Where the lanes of a vector belong while halves are traded, and how far the next vector is. */
  const vuint64m1_t places =
      __riscv_vmul(__riscv_vadd_mu(upper, lane_numbers(vl), lane_numbers(vl), vl / 2, vl),
                   stride * sizeof(double), vl);
  const size_t traded_steps[2] = {part / 2, part + part / 2};
  for (size_t u = blocks; u < 2 * blocks; u++, a += GROUP * part) {
    for (size_t j = 0; j < stride; j++) {
      DECLARE_GROUP(v);
      sink in = to_slot(a, count, j), out = in;
      UNROLL for (size_t i = 0; i < GROUP; i++) {
        const source from = {in.re, in.im};
        *v[i] = inverse ? vcplx_gather(from, places, vl) : vcplx_load_strided(from, stride, vl);
        advance(&in, inverse ? traded_steps[i % 2] : part);
      }
      if (inverse) half_vector_layer(v, u, upper, inverse, vl);
      whole_vector_layers(v, u, !scales, inverse, vl);
      if (scales) scaling_layer(v, fp_power_of_two(1 - (int)logn), vl);
      if (!inverse) half_vector_layer(v, u, upper, inverse, vl);
      UNROLL for (size_t i = 0; i < GROUP; i++) {
        inverse ? vcplx_store_strided(out, stride, *v[i], vl)
                : vcplx_scatter(out, places, *v[i], vl);
        advance(&out, inverse ? part : traded_steps[i % 2]);
      }
    }
  }
}

/* The last four or five layers, on runs of adjacent slots in vectors of four lanes. */
INLINE void contiguous_pass(double *a, size_t count, bool five_layers, bool inverse) {
  const size_t vl = RUN_LANES;
  const vbool64_t upper = lanes_with(2, vl), odd = lanes_with(1, vl);
  for (size_t u = count / RUN; u < 2 * count / RUN; u++, a += RUN) {
    DECLARE_GROUP(v);
    const source w = twiddles_at(RUN / 2 * u);
    if (!inverse) {
      UNROLL for (size_t i = 0; i < GROUP; i++) * v[i] =
          vcplx_load(from_slot(a, count, i * vl), vl);
      whole_vector_layers(v, u, five_layers, inverse, vl);
      half_vector_layer(v, u, upper, inverse, vl);
      trade_lanes(v, odd, 1, vl);
    }
    UNROLL for (size_t i = 0; i < GROUP; i += 2) {
      if (inverse) vcplx_load_pairs(v[i], v[i + 1], from_slot(a, count, i * vl), vl);
      vcplx_step(v[i], v[i + 1], vcplx_load((source){w.re + 2 * i, w.im + 2 * i}, vl), inverse, vl);
      if (!inverse) vcplx_store_pairs(to_slot(a, count, i * vl), *v[i], *v[i + 1], vl);
    }
    if (inverse) {
      trade_lanes(v, odd, 1, vl);
      half_vector_layer(v, u, upper, inverse, vl);
      whole_vector_layers(v, u, five_layers, inverse, vl);
      UNROLL for (size_t i = 0; i < GROUP; i++) vcplx_store(to_slot(a, count, i * vl), *v[i], vl);
    }
  }
}

/* One of the last three layers, with a lane for each block. */
INLINE void single_layer(double *a, size_t count, size_t gap, size_t blocks, bool inverse) {
  const size_t vl = real_lanes(blocks);
  for (size_t u = 0; u < blocks; u += vl) {
    const vcplx w = vcplx_load(from_twiddle(blocks + u), vl);
    for (size_t j = 2 * gap * u; j < 2 * gap * u + gap; j++) {
      vcplx x = vcplx_load_strided(from_slot(a, count, j), 2 * gap, vl);
      vcplx y = vcplx_load_strided(from_slot(a, count, j + gap), 2 * gap, vl);
      vcplx_step(&x, &y, w, inverse, vl);
      vcplx_store_strided(to_slot(a, count, j), 2 * gap, x, vl);
      vcplx_store_strided(to_slot(a, count, j + gap), 2 * gap, y, vl);
    }
  }
}

/* Everything after the first four layers, or all of a transform with fewer. */
INLINE void later_layers(double *a, unsigned logn, bool inverse) {
  const size_t count = slot_count(logn);
  const unsigned layers = logn - 1, singles = layers % 4;
  if (layers >= 8 && real_lanes(RUN_LANES) == RUN_LANES) {
    layers == 9 ? contiguous_pass(a, 512, true, inverse) : contiguous_pass(a, 256, false, inverse);
    return;
  }
  if (!inverse && layers >= 8) strided_pass(a, logn, 16, inverse);
  for (unsigned step = 0; step < singles; step++) {
    const unsigned after = inverse ? step : singles - 1 - step;
    single_layer(a, count, (size_t)1 << after, count / 2 >> after, inverse);
  }
  if (inverse && layers >= 8) strided_pass(a, logn, 16, inverse);
}

void fft_forward(double *a, unsigned logn) {
  if (logn > 4) strided_pass(a, logn, 1, false);
  later_layers(a, logn, false);
}

void fft_inverse(double *a, unsigned logn) {
  later_layers(a, logn, true);
  if (logn > 4) {
    strided_pass(a, logn, 1, true);
    return;
  }
  for (size_t j = 0; j < (size_t)1 << logn; j++) a[j] *= fp_power_of_two(1 - (int)logn);
}
