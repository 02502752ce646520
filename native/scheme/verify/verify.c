/* Verification. It uses no floating point. */
#include "scheme/verify/verify.h"

#include "core/secret.h"
#include "kernels/ntt.h"
#include "scheme/common/entry.h"
#include "scheme/common/signature.h"

_Static_assert(sizeof(message_hash) <= sizeof(fsimd_stream), "fsimd_stream is too small");

/* Apart, so that the other formats do not pay for its stack. */
static NOINLINE void add_whole_point(shortness *sum, shake *hash, const int16_t *product,
                                     params p) {
  int16_t point[MAX_N];
  hash_to_point_fixed_time(point, degree_of(p), hash, framing_of(p)->low_bit_first);
  shortness_add_residual(sum, point, product, degree_of(p), framing_of(p)->s1_limit);
}

fsimd_status verify_body(message_hash *message, const verifying_key *key, const uint8_t *body,
                         size_t size) {
  const params p = message->scheme;
  int16_t s2[MAX_N];
  if (!signature_read_body(s2, p, body, size)) return FSIMD_INVALID_SIGNATURE;
  shortness sum = {0};
  shortness_add(&sum, s2, degree_of(p), HALF_Q);
  /* From here on, the buffer holds s2 h. */
  ntt_forward(s2, logn_of(p));
  ntt_multiply(s2, s2, key->h_ntt, logn_of(p));
  ntt_inverse(s2, logn_of(p));
  if (p.format == FSIMD_CT) {
    add_whole_point(&sum, &message->hash, s2, p);
  } else {
    add_point_as_hashed(&sum, &message->hash, framing_of(p)->low_bit_first, s2, degree_of(p),
                        framing_of(p)->s1_limit);
  }
  return declassify(too_long(&sum, p) >> 31, "the verdict is the result") ? FSIMD_INVALID_SIGNATURE
                                                                          : FSIMD_OK;
}

static fsimd_status start(message_hash *message, const fsimd_verifier *verifier,
                          const uint8_t *signature, size_t size, const fsimd_options *options) {
  static const uint8_t no_nonce[NONCE_SIZE] = {0};
  message->tag = 0;
  TRY(verifier_check(verifier));
  if (size > 0 && !signature) return FSIMD_ERROR_NULL;
  const verifying_key *key = (const verifying_key *)verifier;
  TRY(message_start(message, key->scheme, key->key_hash,
                    size > SIGNATURE_HEAD ? signature + 1 : no_nonce, options));
  message->tag = TAG_VERIFYING;
  return FSIMD_OK;
}

/* Apart, so that mu is off the stack before s2 comes onto it. */
static NOINLINE fsimd_status finish_hash(message_hash *message) {
  uint8_t mu[MU_SIZE];
  return message_finish(message, mu);
}

static fsimd_status finish(message_hash *message, const fsimd_verifier *verifier,
                           const uint8_t *signature, size_t size) {
  TRY(verifier_check(verifier));
  if (size > 0 && !signature) return FSIMD_ERROR_NULL;
  const verifying_key *key = (const verifying_key *)verifier;
  params *p = &message->scheme;
  if (message->tag != TAG_VERIFYING || p->logn != key->scheme.logn ||
      p->framing_id != key->scheme.framing_id) {
    return FSIMD_ERROR_STATE;
  }
  TRY(finish_hash(message));
  if (message->any_format) p->format = (uint8_t)signature_detect(*p, signature, size);
  if (!signature_has_head(*p, signature, size) ||
      difference_of_bytes(message->nonce, signature + 1, NONCE_SIZE)) {
    return FSIMD_INVALID_SIGNATURE;
  }
  return verify_body(message, key, signature + SIGNATURE_HEAD, size - SIGNATURE_HEAD);
}

fsimd_status entry_verify_start(fsimd_stream *stream, const fsimd_verifier *verifier,
                                const uint8_t *signature, size_t size,
                                const fsimd_options *options) {
  return stream ? start((message_hash *)stream, verifier, signature, size, options)
                : FSIMD_ERROR_NULL;
}

fsimd_status entry_verify_finish(fsimd_stream *stream, const fsimd_verifier *verifier,
                                 const uint8_t *signature, size_t size) {
  if (!stream) return FSIMD_ERROR_NULL;
  const fsimd_status status = finish((message_hash *)stream, verifier, signature, size);
  wipe(stream, sizeof *stream);
  return status;
}

fsimd_status entry_verify(const fsimd_verifier *verifier, const uint8_t *signature, size_t size,
                          const uint8_t *data, size_t data_size, const fsimd_options *options) {
  message_hash message;
  TRY(start(&message, verifier, signature, size, options));
  TRY(message_update(&message, data, data_size));
  return finish(&message, verifier, signature, size);
}
