/* Verify (Algorithm 16): with c the hashed point, s1 = c - s2 h modulo q, and (s1, s2) must be
 * short. It uses no floating point. */
#include "scheme/verify/verify.h"

#include "core/checksum.h"
#include "kernels/ntt.h"
#include "scheme/common/entry.h"
#include "scheme/common/signature.h"

/* The contents of a verifying fsimd_stream. */
typedef struct {
  message_hash message;
  checksum key_mark; /* to refuse another key at the finish */
} verifying_stream;
_Static_assert(sizeof(verifying_stream) <= sizeof(fsimd_stream), "fsimd_stream is too small");

/* Apart, so that the other formats do not pay for its stack. */
static NOINLINE void add_whole_point(shortness *sum, shake *hash, const int16_t *product,
                                     params p) {
  int16_t point[MAX_N];
  hash_to_point_fixed_time(point, degree_of(p), hash, framing_of(p)->low_bit_first);
  shortness_add_residual(sum, point, product, degree_of(p), framing_of(p)->s1_limit);
}

shortness weigh_and_multiply(int16_t *s2, const verifying_key *key) {
  const params p = key->scheme;
  shortness sum = {0};
  shortness_add(&sum, s2, degree_of(p), HALF_Q);
  ntt_forward(s2, logn_of(p));
  ntt_multiply(s2, s2, key->h_ntt, logn_of(p));
  ntt_inverse(s2, logn_of(p));
  return sum;
}

fsimd_status verify_body(message_hash *message, const verifying_key *key, const uint8_t *body,
                         size_t size) {
  const params p = message->scheme;
  int16_t s2[MAX_N];
  if (!signature_read_body(s2, p, body, size)) return FSIMD_INVALID_SIGNATURE;
  /* From here on, the buffer holds s2 h. */
  shortness sum = weigh_and_multiply(s2, key);
  if (p.format == FSIMD_CT) {
    add_whole_point(&sum, &message->hash, s2, p);
  } else {
    add_point_as_hashed(&sum, &message->hash, framing_of(p)->low_bit_first, s2, degree_of(p),
                        framing_of(p)->s1_limit);
  }
  return declassify(too_long(&sum, p) >> 31, "the verdict is the result") ? FSIMD_INVALID_SIGNATURE
                                                                          : FSIMD_OK;
}

NOINLINE fsimd_status verify_start(message_hash *message, const fsimd_verifier *verifier,
                                   const uint8_t *signature, size_t size,
                                   const fsimd_options *options) {
  message->tag = 0;
  TRY(verifier_check(verifier));
  if (size > 0 && !signature) return FSIMD_ERROR_NULL;
  const verifying_key *key = (const verifying_key *)verifier;
  uint8_t nonce[NONCE_SIZE];
  signature_nonce(nonce, key->scheme, signature, size);
  TRY(message_start(message, key->scheme, key->key_hash, nonce, options));
  message->tag = TAG_VERIFYING;
  return FSIMD_OK;
}

/* Apart, so that mu is off the stack before s2 comes onto it. */
static NOINLINE fsimd_status finish_hash(message_hash *message) {
  uint8_t mu[MU_SIZE];
  return message_finish(message, mu);
}

static fsimd_status finish(message_hash *message, const verifying_key *key,
                           const uint8_t *signature, size_t size) {
  params *p = &message->scheme;
  TRY(finish_hash(message));
  if (message->any_format) p->format = (uint8_t)signature_detect(*p, signature, size);
  if (!signature_has_head(*p, signature, size)) return FSIMD_INVALID_SIGNATURE;
  const size_t head = signature_head_size(*p);
  return verify_body(message, key, signature + head, size - head);
}

static NOINLINE checksum mark_of(const fsimd_verifier *verifier) {
  const verifying_key *key = (const verifying_key *)verifier;
  const params p = key->scheme;
  checksum mark = checksum_of(key->h_ntt, degree_of(p) * sizeof *key->h_ntt);
  checksum_add(&mark, (uint32_t)(p.framing_id << 8 | p.format));
  return mark;
}

fsimd_status entry_verify_start(fsimd_stream *opaque, const fsimd_verifier *verifier,
                                const uint8_t *signature, size_t size,
                                const fsimd_options *options) {
  verifying_stream *stream = (verifying_stream *)opaque;
  if (!stream) return FSIMD_ERROR_NULL;
  TRY(verify_start(&stream->message, verifier, signature, size, options));
  stream->key_mark = mark_of(verifier);
  return FSIMD_OK;
}

/* Apart, so that the nonce is off the stack before s2 comes onto it. */
static NOINLINE fsimd_status check_stream(const verifying_stream *stream,
                                          const fsimd_verifier *verifier, const uint8_t *signature,
                                          size_t size) {
  if (size > 0 && !signature) return FSIMD_ERROR_NULL;
  TRY(verifier_check(verifier));
  const bool usable = stream->message.tag == TAG_VERIFYING &&
                      !checksums_differ(stream->key_mark, mark_of(verifier));
  if (!usable) return FSIMD_ERROR_STATE;
  uint8_t nonce[NONCE_SIZE];
  signature_nonce(nonce, stream->message.scheme, signature, size);
  return difference_of_bytes(stream->message.nonce, nonce, NONCE_SIZE) ? FSIMD_INVALID_SIGNATURE
                                                                       : FSIMD_OK;
}

fsimd_status entry_verify_finish(fsimd_stream *opaque, const fsimd_verifier *verifier,
                                 const uint8_t *signature, size_t size) {
  verifying_stream *stream = (verifying_stream *)opaque;
  if (!stream) return FSIMD_ERROR_NULL;
  fsimd_status status = check_stream(stream, verifier, signature, size);
  if (status == FSIMD_OK)
    status = finish(&stream->message, (const verifying_key *)verifier, signature, size);
  wipe(opaque, sizeof *opaque);
  return status;
}

fsimd_status entry_verify(const fsimd_verifier *verifier, const uint8_t *signature, size_t size,
                          const uint8_t *data, size_t data_size, const fsimd_options *options) {
  message_hash message;
  TRY(verify_start(&message, verifier, signature, size, options));
  TRY(message_update(&message, data, data_size));
  const fsimd_status status = finish(&message, (const verifying_key *)verifier, signature, size);
  /* In this format the message may be secret, and the hash's state would give it back. */
  if (message.scheme.format == FSIMD_CT) wipe(&message, sizeof message);
  return status;
}
