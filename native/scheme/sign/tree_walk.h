/* ffSampling over a stored tree. The including file defines the type `leaf_sampler` and
 * sample_pair(leaf_sampler *, cplx centre, tree_leaf), which inlines into the lowest levels. */
#pragma once

#include "kernels/butterflies.h"
#include "kernels/fft.h"
#include "scheme/sign/floating.h"
#include "scheme/sign/signer.h"

/* How many polynomials of size n the walk needs as scratch. */
enum { WALK_POLYNOMIALS = 6 };

typedef struct {
  leaf_sampler *sampler;
  const tree_leaf *leaves;
  const double *last_level;
  size_t n;
  int32_t *z; /* the coefficients of z0, then of z1 */
} walk;

/* Bit 0 of a leaf's number picks z0 or z1, and the rest is the coefficient of its real part. */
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

/* Finds the coordinates z of a lattice vector near the point. */
static void sample_lattice(int32_t *z, const prepared_key *signer, const int16_t *point,
                           leaf_sampler *source, double *scratch) {
  const unsigned logn = logn_of(signer->key.scheme);
  const size_t n = (size_t)1 << logn;
  const walk w = {source, (const tree_leaf *)prepared_polynomial(signer, AT_LEAVES),
                  prepared_polynomial(signer, AT_LEVELS + logn - 1), n, z};
  double *t0 = scratch, *t1 = scratch + n;
  fft_of_integers(t1, point, logn);
  fft_multiply(t0, t1, prepared_polynomial(signer, AT_F_LARGE), -INVERSE_Q, logn);
  fft_multiply(t1, t1, prepared_polynomial(signer, AT_F_SMALL), INVERSE_Q, logn);
  sample_node(&w, 0, logn, scratch);
}
