/* falcon_simd_pqclean.h, on the public functions. Its callers keep only encoded keys and pass no
 * workspace, so it signs without a stored tree, on the stack. */
#include "falcon_simd_pqclean.h"

#include "core/bytes.h"
#include "pqclean/randomness.h"
#include "scheme/common/attached.h"

/* As many bytes as the reference draws, so that one generator gives both the same key. */
enum { KEY_SEED_SIZE = 48 };

static int make_keys(const fsimd_scheme *scheme, uint8_t *pk, uint8_t *sk) {
  fsimd_keygen_workspace workspace;
  uint8_t seed[KEY_SEED_SIZE];
  const bool made =
      fsimd_system_random(seed, sizeof seed) &&
      fsimd_keygen(scheme, pk, fsimd_public_key_size(scheme), sk, fsimd_secret_key_size(scheme),
                   seed, sizeof seed, &workspace) == FSIMD_OK;
  fsimd_wipe(seed, sizeof seed);
  return made ? 0 : -1;
}

static int sign_detached(const fsimd_scheme *scheme, uint8_t *sig, size_t *siglen, const uint8_t *m,
                         size_t mlen, const uint8_t *sk) {
  if (!sig || !siglen) return -1;
  fsimd_low_memory_workspace workspace;
  uint8_t entropy[FSIMD_MIN_SEED_SIZE], signature[FSIMD_MAX_SIGNATURE_SIZE];
  size_t size = sizeof signature;
  const bool made = fsimd_system_random(entropy, sizeof entropy) &&
                    fsimd_sign_low_memory_with(
                        FSIMD_SAMPLER_2, scheme, sk, fsimd_secret_key_size(scheme), signature,
                        &size, m, mlen, NULL, entropy, sizeof entropy, &workspace) == FSIMD_OK;
  fsimd_wipe(entropy, sizeof entropy);
  if (!made) return -1;
  copy_bytes(sig, signature, size);
  *siglen = size;
  return 0;
}

/* Each of PQClean's variants takes both the compressed and the padded form, and not the CT one. */
static int verify_detached(const fsimd_scheme *scheme, const uint8_t *sig, size_t siglen,
                           const uint8_t *m, size_t mlen, const uint8_t *pk) {
  fsimd_verifier verifier;
  const fsimd_scheme padded = {FSIMD_ROUND3, scheme->degree, FSIMD_PADDED},
                     compressed = {FSIMD_ROUND3, scheme->degree, FSIMD_COMPRESSED};
  const fsimd_scheme *form = siglen == fsimd_signature_size(&padded) ? &padded : &compressed;
  const bool valid =
      fsimd_verifier_init(&verifier, form, pk, fsimd_public_key_size(form)) == FSIMD_OK &&
      fsimd_verify(&verifier, sig, siglen, m, mlen, NULL) == FSIMD_OK;
  return valid ? 0 : -1;
}

static void move_message(uint8_t *to, const uint8_t *from, size_t size) {
  if (size > 0) __builtin_memmove(to, from, size);
}

/* scheme/common/attached.h has the layouts. The message moves first, since it may lie in `sm`. */
static int sign_attached(const fsimd_scheme *scheme, uint8_t *sm, size_t *smlen, const uint8_t *m,
                         size_t mlen, const uint8_t *sk) {
  uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE];
  size_t size;
  params p;
  if (!sm || !smlen || params_check(&p, scheme) != FSIMD_OK ||
      sign_detached(scheme, signature, &size, m, mlen, sk) != 0)
    return -1;
  if (scheme->format == FSIMD_PADDED) {
    move_message(sm + size, m, mlen);
    copy_bytes(sm, signature, size);
    *smlen = size + mlen;
    return 0;
  }
  const size_t tail = size - NONCE_SIZE;
  move_message(sm + ATTACHED_HEAD, m, mlen);
  sm[0] = (uint8_t)(tail >> 8);
  sm[1] = (uint8_t)tail;
  copy_bytes(sm + 2, signature + 1, NONCE_SIZE);
  signature[NONCE_SIZE] = attached_header(p);
  copy_bytes(sm + ATTACHED_HEAD + mlen, signature + NONCE_SIZE, tail);
  *smlen = ATTACHED_HEAD + mlen + tail;
  return 0;
}

static int open_attached(const fsimd_scheme *scheme, uint8_t *m, size_t *mlen, const uint8_t *sm,
                         size_t smlen, const uint8_t *pk) {
  fsimd_verifier verifier;
  const uint8_t *message;
  size_t size;
  if (!mlen ||
      fsimd_verifier_init(&verifier, scheme, pk, fsimd_public_key_size(scheme)) != FSIMD_OK ||
      fsimd_open(&verifier, &message, &size, sm, smlen) != FSIMD_OK || (size > 0 && !m))
    return -1;
  move_message(m, message, size);
  *mlen = size;
  return 0;
}

#define VARIANT(name, degree, format)                                                              \
  static const fsimd_scheme scheme_##name = {FSIMD_ROUND3, degree, format};                        \
  int PQCLEAN_##name##_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {                       \
    return make_keys(&scheme_##name, pk, sk);                                                      \
  }                                                                                                \
  int PQCLEAN_##name##_CLEAN_crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, \
                                                   size_t mlen, const uint8_t *sk) {               \
    return sign_detached(&scheme_##name, sig, siglen, m, mlen, sk);                                \
  }                                                                                                \
  int PQCLEAN_##name##_CLEAN_crypto_sign_verify(                                                   \
      const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen, const uint8_t *pk) {       \
    return verify_detached(&scheme_##name, sig, siglen, m, mlen, pk);                              \
  }                                                                                                \
  int PQCLEAN_##name##_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m,             \
                                         size_t mlen, const uint8_t *sk) {                         \
    return sign_attached(&scheme_##name, sm, smlen, m, mlen, sk);                                  \
  }                                                                                                \
  int PQCLEAN_##name##_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm,         \
                                              size_t smlen, const uint8_t *pk) {                   \
    return open_attached(&scheme_##name, m, mlen, sm, smlen, pk);                                  \
  }

VARIANT(FALCON512, 512, FSIMD_COMPRESSED)
VARIANT(FALCONPADDED512, 512, FSIMD_PADDED)
#if FSIMD_MAX_DEGREE == 1024
VARIANT(FALCON1024, 1024, FSIMD_COMPRESSED)
VARIANT(FALCONPADDED1024, 1024, FSIMD_PADDED)
#endif
