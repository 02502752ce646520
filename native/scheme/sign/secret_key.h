/* Secret keys: the encoding, and the part of preparing one that works modulo q. */
#pragma once

#include "scheme/common/params.h"

#define derive_public_key OWN(derive_public_key)
#define secret_key_encode OWN(secret_key_encode)
#define secret_key_load OWN(secret_key_load)

enum { KEY_DIGEST_SIZE = 48 };

/* f G - g F = q, with every coefficient in [-127, 127]. */
typedef struct {
  int16_t f[MAX_N], g[MAX_N], F[MAX_N], G[MAX_N];
} basis;

/* What every way of signing needs, whether or not it stores the tree. */
typedef struct {
  uint8_t tag;
  params scheme;
  uint8_t digest[KEY_DIGEST_SIZE]; /* of the encoded secret key */
  uint8_t key_hash[KEY_HASH_SIZE]; /* of the public key, if the framing binds it */
  uint8_t unused[12];              /* puts the arrays on a cache line */
  int16_t h_ntt[MAX_N], f_ntt[MAX_N], F_ntt[MAX_N];
} signing_key;

/* Decodes a key and recovers G and h. It is still to be checked that f G - g F = q over the
 * integers, and that the leaves are in range. Sets all but the tag. The caller wipes both outputs.
 */
fsimd_status secret_key_load(signing_key *key, basis *b, const fsimd_scheme *scheme,
                             const uint8_t *encoded, size_t size);

/* Writes secret_key_size bytes. Overwrites G. */
void secret_key_encode(uint8_t *encoded, params p, basis *b, const int16_t *h_ntt);

/* h = g/f, in transforms. Returns a secret word that is nonzero if f has no inverse. */
uint32_t derive_public_key(int16_t *h_ntt, int16_t *f_ntt, int16_t *scratch, const basis *b,
                           unsigned logn);
