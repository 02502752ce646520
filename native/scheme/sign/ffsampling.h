/* ffSampling (Algorithm 11) over a stored tree.
 *
 * A node of size m gets two targets, t0 and t1, and has the factor l of its 2 by 2 Gram matrix:
 *
 *   z1 = a sample near t1,                   under its second child
 *   z0 = a sample near t0 + (t1 - z1) l,     under its first child
 *
 * To sample near one polynomial, split it into its even and odd coefficients, which are the child's
 * two targets, and merge the child's results. At size 2 a polynomial is one complex number, whose
 * parts are its two coefficients, and the child is a leaf: a deviation for SamplerZ.
 *
 * A node of size m is on level log(n / m), which has n / m nodes. So node i has the children i and
 * i + n / m, and its l is the i-th run of m / 2 slots of that level.
 *
 * The including file defines the type `leaf_sampler` and
 * sample_pair(leaf_sampler *, cplx centre, tree_leaf), which inlines into the lowest levels. */
#pragma once

#include "kernels/butterflies.h"
#include "kernels/fft.h"
#include "scheme/sign/tree_walk.h"

typedef struct {
  leaf_sampler *sampler;
  const tree_leaf *leaves;
  const double *last_level;
  size_t n;
  int32_t *z; /* the coefficients of z0, then of z1 */
} walk;

/* The bits of a leaf's number, lowest first, are the choices on the way down: z0 or z1, then even
 * or odd at each split. So the rest after bit 0 is the index of a coefficient, that of the real
 * part. The last split is the one into real and imaginary, which lie n / 2 apart. */
INLINE cplx sample_leaf(const walk *w, size_t leaf, cplx centre) {
  const cplx sample = sample_pair(w->sampler, centre, w->leaves[leaf]);
  int32_t *coefficient = w->z + (leaf & 1) * w->n + leaf / 2;
  coefficient[0] = (int32_t)fp_round_to_int(sample.re);
  coefficient[w->n / 2] = (int32_t)fp_round_to_int(sample.im);
  return sample;
}

/* Each sample_size function turns a target into a sample of that size, in place, under one node. */
INLINE void sample_size4(const walk *w, size_t node, cplx *x, cplx *y) {
  const size_t half = w->n / 2;
  cplx_split(x, y, twiddle(1));
  const cplx z1 = sample_leaf(w, node + half, *y);
  *x = sample_leaf(w, node, cplx_adjust(*x, *y, z1, slot_load(w->last_level, half, node)));
  *y = z1;
  cplx_merge(x, y, twiddle(1));
}

static NOINLINE void sample_size8(const walk *w, size_t node, double *z, const double *t) {
  const double *level = w->last_level - w->n;
  cplx t0[2], t1[2], z1[2];
  UNROLL for (size_t u = 0; u < 2; u++) {
    t0[u] = slot_load(t, 4, 2 * u);
    t1[u] = slot_load(t, 4, 2 * u + 1);
    cplx_split(&t0[u], &t1[u], twiddle(2 + u));
    z1[u] = t1[u];
  }
  sample_size4(w, node + w->n / 4, &z1[0], &z1[1]);
  UNROLL for (size_t u = 0; u < 2; u++) {
    t0[u] = cplx_adjust(t0[u], t1[u], z1[u], slot_load(level, w->n / 2, 2 * node + u));
  }
  sample_size4(w, node, &t0[0], &t0[1]);
  UNROLL for (size_t u = 0; u < 2; u++) {
    cplx_merge(&t0[u], &z1[u], twiddle(2 + u));
    slot_store(z, 4, 2 * u, t0[u]);
    slot_store(z, 4, 2 * u + 1, z1[u]);
  }
}

/* Samples the pair of targets at `pair`, each of size logm, under a node of that size. It leaves z0
 * in place of t0, and z1 after t1. Beyond that it needs 3 * 2^logm doubles. The recursion is at
 * most MAX_LOGN - 2 deep. */
static void sample_node(const walk *w, size_t node, unsigned logm, double *pair);

INLINE void sample_half(const walk *w, size_t node, unsigned logm, double *z, const double *t,
                        double *scratch) {
  if (logm == 3) {
    sample_size8(w, node, z, t);
    return;
  }
  const size_t m = (size_t)1 << logm;
  fft_split(scratch, scratch + m / 2, t, logm);
  sample_node(w, node, logm - 1, scratch);
  /* Node 0 of each level is visited last: nothing reads its result, and w->z has the integers. */
  if (node != 0) fft_merge(z, scratch, scratch + m, logm);
}

static void sample_node(const walk *w, size_t node, unsigned logm, double *pair) {
  const size_t m = (size_t)1 << logm;
  const double *l = w->last_level - (logm - 1) * w->n + node * (m / 2);
  double *t0 = pair, *t1 = t0 + m, *z1 = t1 + m, *scratch = z1 + m;
  sample_half(w, node + (w->n >> logm), logm, z1, t1, scratch);
  fft_adjust(t0, t1, z1, l, l + w->n / 2, logm);
  sample_half(w, node, logm, t0, t0, scratch);
}

INLINE void ffsampling(int32_t *z, tree_view tree, double *scratch, leaf_sampler *source) {
  const walk w = {source, tree.leaves, tree.last_level, (size_t)1 << tree.logn, z};
  sample_node(&w, 0, tree.logn, scratch);
}
