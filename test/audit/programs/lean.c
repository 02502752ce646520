/* Signs many messages with one key, and gives each signature's coordinates along the Gram-Schmidt
 * directions of the secret basis, in units of sigma. A sound signer makes each a standard normal.
 *
 * Takes the degree, the count and the sampler. Prints the worst relative gap between the
 * coordinates' squared length and the signature's, which shows that the directions are orthonormal,
 * then each direction's sum and sum of squares. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels/fft.h"
#include "kernels/ntt.h"
#include "scheme/sign/attempts.h"
#include "scheme/sign/floating.h"
#include "kernels/shortness.h"
#include "scheme/common/signature.h"
#include "scheme/sign/signer.h"

static fsimd_signer signer;
static fsimd_sign_workspace workspace;
static basis secret;
static const double zeros[MAX_N];
static double sums[2 * MAX_N], squares[2 * MAX_N], squared_length, sigma;
static size_t n, direction;

/* `t` holds the two coordinates of a vector in a lattice whose Gram matrix is [[a, c], [conj c,
 * d]]. The factoring is done afresh here, so that a fault in the signer's tree cannot hide itself.
 * Only the first vector pays for it: `tree` keeps the results. */
static double *project(double *t, const double *gram, unsigned logm, double *tree, bool known) {
  const size_t m = (size_t)1 << logm;
  double *l = tree, *diagonals = tree + m, *rest = tree + 3 * m;
  if (!known) {
    copy_bytes(diagonals, gram, m * sizeof *gram);
    fft_ldl(l, diagonals + m, gram, gram + m, gram + 2 * m, logm);
  }
  fft_adjust(t, t + m, zeros, l, l + m / 2, logm);
  for (size_t side = 0; side < 2; side++) {
    for (size_t part = 0; logm == 1 && part < 2; part++, direction++) {
      const double coordinate = t[2 * side + part] * sqrt(diagonals[2 * side]) / sigma;
      sums[direction] += coordinate;
      squares[direction] += coordinate * coordinate;
      squared_length += coordinate * coordinate;
    }
    if (logm == 1) continue;
    double halves[m], child[3 * m / 2];
    fft_split(halves, halves + m / 2, t + side * m, logm);
    if (!known) {
      fft_split(child, child + m / 2, diagonals + side * m, logm);
      copy_bytes(child + m, child, m / 2 * sizeof *child);
    }
    rest = project(halves, child, logm - 1, rest, known);
  }
  return rest;
}

/* Recovers (s1, s2) as a verifier does, and gives their squared norm. */
static double open_signature(int16_t *s1, int16_t *s2, const signing_key *key,
                             const uint8_t *signature, const uint8_t message[8]) {
  int16_t product[MAX_N];
  shake hash;
  shortness sum = {0};
  if (!signature_read_body(s2, key->scheme, signature + SIGNATURE_HEAD,
                           signature_size(key->scheme) - SIGNATURE_HEAD))
    exit(3);
  shake_start(&hash);
  shake_absorb(&hash, signature + 1, NONCE_SIZE);
  shake_absorb(&hash, message, 8);
  shake_finish(&hash);
  point_of(s1, &hash, key->scheme);
  copy_bytes(product, s2, n * sizeof *s2);
  ntt_forward(product, logn_of(key->scheme));
  ntt_multiply(product, product, key->h_ntt, logn_of(key->scheme));
  ntt_inverse(product, logn_of(key->scheme));
  shortness_add(&sum, s2, n, HALF_Q);
  shortness_add_residual(&sum, s1, product, n, HALF_Q);
  return (double)sum.squared_norm;
}

static void prepare(signing_key *key, const fsimd_scheme *scheme) {
  static fsimd_keygen_workspace keygen;
  static uint8_t seed[48], public_key[FSIMD_MAX_PUBLIC_KEY_SIZE],
      encoded[FSIMD_MAX_SECRET_KEY_SIZE];
  const size_t size = fsimd_secret_key_size(scheme);
  if (fsimd_keygen(scheme, public_key, sizeof public_key, encoded, size, seed, sizeof seed,
                   &keygen) ||
      fsimd_signer_init(&signer, scheme, encoded, size, &workspace) ||
      secret_key_load(key, &secret, scheme, encoded, size)) {
    exit(3);
  }
}

int main(int count, char **args) {
  if (count != 4) return 2;
  static signing_key key;
  static double f[MAX_N], g[MAX_N], F[MAX_N], G[MAX_N], gram[3 * MAX_N], tree[3 * MAX_N * MAX_LOGN];
  static double s1[MAX_N], s2[MAX_N], t[2 * MAX_N], term[MAX_N];
  n = strtoul(args[1], NULL, 10);
  sigma = n == 512 ? 165.7366171830 : 168.3885714465;
  prepare(&key, &(fsimd_scheme){FSIMD_ROUND3, (unsigned)n, FSIMD_PADDED});
  const unsigned logn = logn_of(key.scheme);
  fft_of_integers(f, secret.f, logn), fft_of_integers(g, secret.g, logn);
  fft_of_integers(F, secret.F, logn), fft_of_integers(G, secret.G, logn);
  fft_dot(gram, g, g, f, f, logn), fft_dot(gram + n, g, G, f, F, logn),
      fft_dot(gram + 2 * n, G, G, F, F, logn);

  double worst_gap = 0;
  for (uint64_t i = 0; i < strtoul(args[2], NULL, 10); i++) {
    static const uint8_t entropy[32];
    uint8_t message[8], signature[FSIMD_MAX_SIGNATURE_SIZE];
    int16_t first[MAX_N], second[MAX_N];
    size_t size = sizeof signature;
    store_le64(message, i);
    if (fsimd_sign_with((fsimd_sampler)strtoul(args[3], NULL, 10), &signer, signature, &size,
                        message, sizeof message, NULL, entropy, sizeof entropy, &workspace))
      return 3;
    const double norm = open_signature(first, second, &key, signature, message);
    /* The basis has rows (g, -f) and (G, -F), and determinant q. */
    fft_of_integers(s1, first, logn), fft_of_integers(s2, second, logn);
    for (size_t side = 0; side < 2; side++) {
      fft_multiply(t + side * n, s1, side ? f : F, side ? INVERSE_Q : -INVERSE_Q, logn);
      fft_multiply(term, s2, side ? g : G, side ? INVERSE_Q : -INVERSE_Q, logn);
      for (size_t j = 0; j < n; j++) t[side * n + j] += term[j];
    }
    direction = 0, squared_length = 0;
    project(t, gram, logn, tree, i > 0);
    worst_gap = fmax(worst_gap, fabs(squared_length * sigma * sigma / norm - 1));
  }
  printf("%g\n", worst_gap);
  for (size_t i = 0; i < 2 * n; i++) printf("%.9g %.12g\n", sums[i], squares[i]);
  return 0;
}
