/* Public keys, encoded and prepared. */
#pragma once

#include "scheme/common/params.h"

#define public_key_encode OWN(public_key_encode)
#define public_key_hash OWN(public_key_hash)

/* The contents of an fsimd_verifier. */
typedef struct {
  uint8_t tag;
  params scheme;
  _Alignas(8) uint8_t key_hash[KEY_HASH_SIZE]; /* if the framing binds the key */
  int16_t h_ntt[MAX_N];
} verifying_key;
_Static_assert(sizeof(verifying_key) <= sizeof(fsimd_verifier), "fsimd_verifier is too small");

INLINE fsimd_status verifier_check(const fsimd_verifier *verifier) {
  if (!verifier) return FSIMD_ERROR_NULL;
  return ((const verifying_key *)verifier)->tag == TAG_VERIFIER ? FSIMD_OK : FSIMD_ERROR_STATE;
}

/* Writes public_key_size bytes. */
fsimd_status public_key_encode(uint8_t *public_key, size_t capacity, params p,
                               const int16_t *h_ntt);

/* The hash of the encoded key. `scratch` has room for n values. */
void public_key_hash(uint8_t key_hash[KEY_HASH_SIZE], params p, const int16_t *h_ntt,
                     int16_t *scratch);
