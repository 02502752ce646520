#include "scheme/common/public_key.h"

#include "core/bytes.h"
#include "core/modq.h"
#include "kernels/ntt.h"
#include "scheme/common/entry.h"
#include "scheme/common/fields.h"
#include "kernels/shake.h"
#include "kernels/shortness.h"

enum { PUBLIC_BITS = 14 };

fsimd_status entry_verifier_init(fsimd_verifier *verifier, const fsimd_scheme *scheme,
                                 const uint8_t *public_key, size_t size) {
  verifying_key *key = (verifying_key *)verifier;
  if (!key) return FSIMD_ERROR_NULL;
  key->tag = 0;
  TRY(params_check(&key->scheme, scheme));
  const params p = key->scheme;
  const framing *rules = framing_of(p);
  const size_t n = degree_of(p);
  if (size != public_key_size(p)) return FSIMD_ERROR_KEY_SIZE;
  if (!public_key) return FSIMD_ERROR_NULL;
  if (public_key[0] != logn_of(p)) return FSIMD_ERROR_KEY_HEADER;
  fields_read(key->h_ntt, public_key + 1, n, PUBLIC_BITS, false, rules->low_bit_first);
  if (values_outside(key->h_ntt, n, 0, Q - 1) >> 31) return FSIMD_ERROR_KEY_COEFFICIENT;
  if (rules->public_key_is_ntt) {
    for (size_t i = 0; i < n; i++) key->h_ntt[i] = modq_centre_near(key->h_ntt[i]);
  } else {
    ntt_forward(key->h_ntt, logn_of(p));
  }
  if (rules->binds_key) shake256(key->key_hash, KEY_HASH_SIZE, public_key, size);
  key->tag = TAG_VERIFIER;
  return FSIMD_OK;
}

/* The values that the encoding holds, in [0, q). */
static void encoded_values(int16_t *values, params p, const int16_t *h_ntt) {
  const size_t n = degree_of(p);
  copy_bytes(values, h_ntt, n * sizeof *values);
  if (!framing_of(p)->public_key_is_ntt) ntt_inverse(values, logn_of(p));
  for (size_t i = 0; i < n; i++) values[i] = (int16_t)(values[i] + (values[i] >> 15 & Q));
}

fsimd_status public_key_encode(uint8_t *public_key, size_t capacity, params p,
                               const int16_t *h_ntt) {
  if (!public_key) return FSIMD_ERROR_NULL;
  if (capacity < public_key_size(p)) return FSIMD_ERROR_BUFFER;
  int16_t values[MAX_N];
  encoded_values(values, p, h_ntt);
  public_key[0] = (uint8_t)logn_of(p);
  fields_write(public_key + 1, values, degree_of(p), PUBLIC_BITS, framing_of(p)->low_bit_first);
  return FSIMD_OK;
}

void public_key_hash(uint8_t key_hash[KEY_HASH_SIZE], params p, const int16_t *h_ntt,
                     int16_t *scratch) {
  enum { RUN = 64 };
  uint8_t bytes[RUN * PUBLIC_BITS / 8] = {(uint8_t)logn_of(p)};
  shake state;
  shake_start(&state);
  shake_absorb(&state, bytes, 1);
  encoded_values(scratch, p, h_ntt);
  for (size_t i = 0; i < degree_of(p); i += RUN) {
    fields_write(bytes, scratch + i, RUN, PUBLIC_BITS, framing_of(p)->low_bit_first);
    shake_absorb(&state, bytes, sizeof bytes);
  }
  shake_digest(&state, key_hash, KEY_HASH_SIZE);
}

fsimd_status entry_convert_public_key(const fsimd_verifier *verifier, fsimd_framing target,
                                      uint8_t *public_key, size_t capacity) {
  TRY(verifier_check(verifier));
  const verifying_key *key = (const verifying_key *)verifier;
  params p;
  TRY(params_for_key(&p, key->scheme, target));
  return public_key_encode(public_key, capacity, p, key->h_ntt);
}
