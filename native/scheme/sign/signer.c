/* Preparing a secret key: its checks and its LDL tree (Keygen, Algorithm 4, from line 2 on).
 *
 * The secret basis has two rows of two polynomials, and its Gram matrix holds the rows' products.
 * In FFT form, where a* is the complex conjugate, each slot is a 2 by 2 problem of its own:
 *
 *   B = [ g  -f ]      B B* = [ a   c ]      a = g g* + f f*,   c = g G* + f F*,
 *       [ G  -F ]             [ c*  d ]      d = G G* + F F*
 *
 * LDL* (Algorithm 8) is Gram-Schmidt on those two rows. It gives l = c* / a, the part of the second
 * row that lies along the first, and the squared lengths a and e = d - l l* a that remain.
 *
 * ffLDL* (Algorithm 9) goes on inside each of those. A polynomial of size m acts on a pair of size
 * m / 2, its even and odd halves, as the matrix [[even, odd], [odd*, even]], which is a Gram matrix
 * again. At size 2 the lengths are plain numbers, and each gives a leaf its deviation. */
#include "scheme/sign/signer.h"

#include "kernels/complex.h"
#include "kernels/fft.h"
#include "kernels/ntt.h"
#include "scheme/common/entry.h"
#include "scheme/sign/floating.h"
#include "scheme/sign/self_check.h"
#include "scheme/common/public_key.h"

typedef struct {
  basis basis;
  double polynomials[4 * MAX_N]; /* four of size n */
} prepare_workspace;
_Static_assert(sizeof(prepare_workspace) + 63 <= sizeof(fsimd_sign_workspace),
               "the workspace is too small");

/* Takes the Gram matrix [[a, c], [conj c, d]] and a spare polynomial, and overwrites all four.
 * In the loop, a and e hold the two diagonals of every node of a level, and `level` gets their l.
 * The fault is a leaf out of range. */
static fault_bit build_tree(prepared_key *signer, double *a, double *c, double *d, double *spare) {
  const params p = signer->key.scheme;
  const unsigned logn = logn_of(p);
  const size_t n = degree_of(p);
  double *level = signer->polynomials + AT_LEVELS * n, *e = d;
  fft_ldl(level, e, a, c, d, logn);
  for (unsigned logm = logn; logm >= 2; logm--) {
    /* Below the root, both diagonal entries of a node are the even half of its parent's entry. */
    double *diagonal = spare;
    fft_split_level(diagonal, c, a, e, logm, logn);
    spare = a;
    a = diagonal;
    level += n;
    fft_ldl(level, e, a, c, a, logn);
  }
  tree_leaf *leaves = (tree_leaf *)(signer->polynomials + AT_LEAVES * n);
  uint64_t faults = 0;
  for (size_t node = 0; node < n / 2; node++) {
    leaves[node] = make_leaf(a[node], p, &faults);
    leaves[node + n / 2] = make_leaf(e[node], p, &faults);
  }
  return (fault_bit)(faults >> 32);
}

static fsimd_status prepare(prepared_key *signer, const fsimd_scheme *scheme,
                            const uint8_t *secret_key, size_t size, prepare_workspace *w) {
  TRY(check_arithmetic(w));
  TRY(secret_key_load(&signer->key, &w->basis, scheme, secret_key, size));
  const unsigned logn = logn_of(signer->key.scheme);
  const size_t n = (size_t)1 << logn;
  double *f = signer->polynomials + AT_F_SMALL * n, *F = signer->polynomials + AT_F_LARGE * n;
  double *g = w->polynomials, *G = g + n, *a = G + n, *c = a + n;
  fft_of_integers(f, w->basis.f, logn);
  fft_of_integers(g, w->basis.g, logn);
  fft_of_integers(F, w->basis.F, logn);
  fft_of_integers(G, w->basis.G, logn);
  if (declassify(equation_fails(f, g, F, G, logn) >> 31, "a refused key is never used"))
    return FSIMD_ERROR_KEY_EQUATION;
  /* The Gram matrix. d takes the place of G, and g is then spare. */
  fft_dot(a, g, g, f, f, logn);
  fft_dot(c, g, G, f, F, logn);
  fft_dot(G, G, G, F, F, logn);
  if (declassify(build_tree(signer, a, c, G, g) >> 31, "a refused key is never used"))
    return FSIMD_ERROR_KEY_QUALITY;
  signer->key.tag = TAG_SIGNER;
  return FSIMD_OK;
}

fsimd_status entry_signer_init(fsimd_signer *opaque, const fsimd_scheme *scheme,
                               const uint8_t *secret_key, size_t size,
                               fsimd_sign_workspace *workspace) {
  prepared_key *signer = (prepared_key *)opaque;
  if (!signer) return FSIMD_ERROR_NULL;
  zero_bytes(signer, offsetof(signing_key, h_ntt));
  params p;
  TRY(params_check(&p, scheme));
  if (!workspace) return FSIMD_ERROR_NULL;
  prepare_workspace *w = cache_align(workspace);
  const fsimd_status status = prepare(signer, scheme, secret_key, size, w);
  wipe(w, offsetof(prepare_workspace, polynomials) + 4 * degree_of(p) * sizeof(double));
  if (status != FSIMD_OK) wipe(signer, prepared_key_size(p));
  return status;
}

fsimd_status entry_signer_public_key(const fsimd_signer *signer, uint8_t *public_key,
                                     size_t capacity) {
  TRY(signer_check(signer));
  const signing_key *key = &((const prepared_key *)signer)->key;
  return public_key_encode(public_key, capacity, key->scheme, key->h_ntt);
}

fsimd_status entry_convert_secret_key(const fsimd_signer *signer, fsimd_framing target,
                                      uint8_t *secret_key, size_t capacity,
                                      fsimd_sign_workspace *workspace) {
  TRY(signer_check(signer));
  if (!secret_key || !workspace) return FSIMD_ERROR_NULL;
  const signing_key *key = &((const prepared_key *)signer)->key;
  params p;
  TRY(params_for_key(&p, key->scheme, target));
  if (capacity < secret_key_size(p)) return FSIMD_ERROR_BUFFER;
  basis *b = cache_align(workspace);
  const unsigned logn = logn_of(p);
  copy_bytes(b->f, key->f_ntt, sizeof *b->f << logn);
  copy_bytes(b->F, key->F_ntt, sizeof *b->F << logn);
  ntt_multiply(b->g, key->f_ntt, key->h_ntt, logn);
  ntt_inverse(b->f, logn);
  ntt_inverse(b->g, logn);
  ntt_inverse(b->F, logn);
  secret_key_encode(secret_key, p, b, key->h_ntt);
  wipe(b, sizeof *b);
  return FSIMD_OK;
}
