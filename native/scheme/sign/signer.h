/* A prepared secret key: the contents of an fsimd_signer.
 *
 * Level k of the tree has 2^k nodes of size n/2^k, stored as one polynomial of size n: node after
 * node in the real parts, and again in the imaginary parts. Node i has the children i and i + 2^k,
 * which lets a whole level be computed in full vectors. The leaves are numbered as level logn. */
#pragma once

#include "kernels/exponential.h"
#include "scheme/sign/secret_key.h"

typedef struct {
  signing_key key;
  /* Polynomials of size n, so that Falcon-512 uses only the front: see the indices below. */
  double polynomials[(MAX_LOGN + 4) * MAX_N];
} prepared_key;
_Static_assert(sizeof(prepared_key) <= sizeof(fsimd_signer), "fsimd_signer is too small");

/* f and F in FFT form, the n leaves, and the l of each level from the root down. Signing needs no g
 * or G, since s1 follows from s2. */
enum { AT_F_SMALL, AT_F_LARGE, AT_LEAVES /* takes two */, AT_LEVELS = 4 };

INLINE size_t prepared_key_size(params p) {
  return offsetof(prepared_key, polynomials) +
         (AT_LEVELS + logn_of(p)) * degree_of(p) * sizeof(double);
}

INLINE const double *prepared_polynomial(const prepared_key *signer, size_t index) {
  return signer->polynomials + index * degree_of(signer->key.scheme);
}

INLINE fsimd_status signer_check(const fsimd_signer *signer) {
  if (!signer) return FSIMD_ERROR_NULL;
  return ((const prepared_key *)signer)->key.tag == TAG_SIGNER ? FSIMD_OK : FSIMD_ERROR_STATE;
}
