#include "scheme/sign/treeless_walk.h"

#include "kernels/acceptance.h"

#include "kernels/fft.h"
#include "kernels/ntt.h"
#include "scheme/sign/floating.h"

typedef struct {
  sampler *source;
  params scheme;
  int32_t *z;
} treeless_walk;

/* Nodes and leaves have the numbers that signer.h gives them. */
static NOINLINE fsimd_status sample_at_leaf(const treeless_walk *w, size_t leaf, double *sample,
                                            double diagonal, const double *target) {
  uint64_t faults = 0;
  const tree_leaf deviation = make_leaf(diagonal, w->scheme, &faults);
  if (declassify((uint32_t)(faults >> 63), "a refused key is never used"))
    return FSIMD_ERROR_KEY_QUALITY;
  slot_store(sample, 1, 0, sample_pair(w->source, slot_load(target, 1, 0), deviation));
  const size_t n = degree_of(w->scheme);
  for (size_t part = 0; part < 2; part++)
    w->z[leaf % 2 * n + part * (n / 2) + leaf / 2] = (int32_t)fp_round_to_int(sample[part]);
  return FSIMD_OK;
}

/* Samples near `target`, under the subtree that grows from `diagonal`, which it overwrites. All
 * have size logm, and `sample` may be either input. It needs 3 * 2^logm doubles of scratch, and the
 * recursion is logm deep. */
static fsimd_status sample_subtree(const treeless_walk *w, size_t node, unsigned logm,
                                   double *sample, double *diagonal, const double *target,
                                   double *scratch) {
  if (logm == 1) return sample_at_leaf(w, node, sample, diagonal[0], target);
  const size_t half = slot_count(logm), sibling = degree_of(w->scheme) >> (logm - 1);
  double *l = diagonal, *first_diagonal = diagonal + half;
  double *even = scratch, *odd = even + half, *t1 = odd + half;
  fft_split(even, odd, diagonal, logm);
  copy_bytes(first_diagonal, even, half * sizeof *even);
  fft_ldl(l, odd, even, odd, even, logm - 1);
  fft_split(even, t1, target, logm);
  /* `odd` goes from the second diagonal entry to z1, and `even` from t0 to z0. */
  TRY(sample_subtree(w, node + sibling, logm - 1, odd, odd, t1, t1 + half));
  fft_adjust(even, t1, odd, l, l + half / 2, logm - 1);
  TRY(sample_subtree(w, node, logm - 1, even, first_diagonal, even, t1));
  /* Node 0 of each level comes last, and nothing reads its result. */
  if (node != 0) fft_merge(sample, even, odd, logm);
  return FSIMD_OK;
}

/* The FFT of a polynomial of the basis, from its NTT and perhaps a factor: g = f h and G = F h. */
static void fft_of_residues(double *out, const int16_t *transform, const int16_t *factor,
                            unsigned logn, double *spare) {
  int16_t *coefficients = (int16_t *)spare;
  copy_bytes(coefficients, transform, sizeof *transform << logn);
  if (factor) ntt_multiply(coefficients, coefficients, factor, logn);
  ntt_inverse(coefficients, logn);
  fft_of_integers(out, coefficients, logn);
}

/* Factors the Gram matrix, and leaves t1 in `target`. */
static fsimd_status open_root(treeless_memory *m, const signing_key *key, const int16_t *point) {
  const unsigned logn = logn_of(key->scheme);
  double *f = m->scratch, *g = f + MAX_N, *F = g + MAX_N, *G = m->diagonal;
  fft_of_residues(f, key->f_ntt, NULL, logn, m->target);
  fft_of_residues(g, key->f_ntt, key->h_ntt, logn, m->target);
  fft_of_residues(F, key->F_ntt, NULL, logn, m->target);
  fft_of_residues(G, key->F_ntt, key->h_ntt, logn, m->target);
  if (declassify(equation_fails(f, g, F, G, logn) >> 31, "a refused key is never used"))
    return FSIMD_ERROR_KEY_EQUATION;
  fft_dot(m->first_diagonal, g, g, f, f, logn);
  fft_dot(m->l, g, G, f, F, logn);
  fft_dot(m->diagonal, G, G, F, F, logn);
  fft_ldl(m->l, m->diagonal, m->first_diagonal, m->l, m->diagonal, logn);
  fft_of_integers(m->target, point, logn);
  fft_multiply(m->target, m->target, f, INVERSE_Q, logn);
  return FSIMD_OK;
}

/* Takes t1 and z1, in `target` and `diagonal`, and leaves there the inputs of the second subtree.
 */
static void turn_at_root(treeless_memory *m, const signing_key *key, const int16_t *point) {
  const unsigned logn = logn_of(key->scheme);
  const size_t slots = slot_count(logn);
  double *t0 = m->scratch, *F = t0 + MAX_N;
  fft_of_residues(F, key->F_ntt, NULL, logn, t0);
  fft_of_integers(t0, point, logn);
  fft_multiply(t0, t0, F, -INVERSE_Q, logn);
  fft_adjust(t0, m->target, m->diagonal, m->l, m->l + slots, logn);
  copy_bytes(m->target, t0, sizeof *t0 << logn);
  copy_bytes(m->diagonal, m->first_diagonal, slots * sizeof(double));
  zero_bytes(m->diagonal + slots, slots * sizeof(double));
}

fsimd_status sample_without_tree(treeless_memory *m, const signing_key *key, const int16_t *point,
                                 sampler *source) {
  const treeless_walk w = {source, key->scheme, m->z};
  const unsigned logn = logn_of(key->scheme);
  TRY(open_root(m, key, point));
  TRY(sample_subtree(&w, 1, logn, m->diagonal, m->diagonal, m->target, m->scratch));
  turn_at_root(m, key, point);
  return sample_subtree(&w, 0, logn, m->diagonal, m->diagonal, m->target, m->scratch);
}
