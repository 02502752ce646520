/* The loop of Sign (Algorithm 10). With z near t = (c, 0) B^-1, the vector s = (t - z) B is short
 * and has s1 + s2 h = c. An attempt fails if s is too long, or s2 does not fit its format. */
#include "scheme/sign/attempts.h"

#include "core/modq.h"
#include "kernels/ntt.h"
#include "scheme/common/signature.h"

/* An attempt fails at most once in 500, so all of them do with probability below 2^-240. */
enum { MAX_ATTEMPTS = 27 };

fsimd_status signing_start(signing_stream *stream, const signing_key *key, fsimd_sampler version,
                           const fsimd_options *options, const uint8_t *entropy,
                           size_t entropy_size) {
  zero_bytes(stream, sizeof *stream);
  /* With entropy, one point would get many signatures. */
  if (framing_of(key->scheme)->fixed_salt) return FSIMD_ERROR_SCHEME;
  if (entropy_size < FSIMD_MIN_SEED_SIZE) return FSIMD_ERROR_SEED;
  if (!entropy) return FSIMD_ERROR_NULL;
  if (options && options->any_format) return FSIMD_ERROR_OPTION;
  if (version != FSIMD_SAMPLER_1 &&
      (version != FSIMD_SAMPLER_2 || !framing_of(key->scheme)->has_sampler_2))
    return FSIMD_ERROR_OPTION;
  stream->sampler_version = (uint8_t)version;
  uint8_t nonce[NONCE_SIZE];
  derive_master(stream->master, key, stream->sampler_version, entropy, entropy_size);
  derive_nonce(nonce, stream->master, 0);
  const fsimd_status status =
      message_start(&stream->message, key->scheme, key->key_hash, nonce, options);
  if (status != FSIMD_OK) {
    wipe(stream, sizeof *stream);
    return status;
  }
  copy_bytes(stream->key_mark, key->digest, sizeof stream->key_mark);
  stream->message.tag = TAG_SIGNING;
  return FSIMD_OK;
}

static void transform_times(int16_t *out, const int32_t *z, const int16_t *factor_ntt,
                            unsigned logn) {
  for (size_t i = 0; i < (size_t)1 << logn; i++) out[i] = modq_shrink(z[i]);
  ntt_forward(out, logn);
  ntt_multiply(out, out, factor_ntt, logn);
}

/* s2 = z0 f + z1 F is small, so its residues give it. Taking s1 = c - s2 h, as a verifier does,
 * means that a signature which passes the test is valid, whatever happened in the walk. */
shortness short_vector_of_sample(const signing_key *key, const attempt_plan *plan) {
  const params p = key->scheme;
  const unsigned logn = logn_of(p);
  const size_t n = degree_of(p);
  int16_t *s2 = plan->scratch, *product = plan->scratch + n;
  transform_times(s2, plan->z, key->f_ntt, logn);
  transform_times(product, plan->z + n, key->F_ntt, logn);
  for (size_t i = 0; i < n; i++) s2[i] = (int16_t)(s2[i] + product[i]);
  ntt_multiply(product, s2, key->h_ntt, logn);
  ntt_inverse(s2, logn);
  ntt_inverse(product, logn);

  shortness sum = {0};
  shortness_add(&sum, s2, n, framing_of(p)->s2_limit);
  shortness_add_residual(&sum, plan->point, product, n, framing_of(p)->s1_limit);
  return sum;
}

size_t signature_from_sample(uint8_t *signature, const signing_key *key, const attempt_plan *plan,
                             const uint8_t nonce[NONCE_SIZE]) {
  const params p = key->scheme;
  const shortness sum = short_vector_of_sample(key, plan);
  const int16_t *s2 = plan->scratch;
  if (declassify(too_long(&sum, p) >> 31, "the length of (s1, s2) is independent of the key"))
    return 0;
  declassify_bytes(s2, degree_of(p) * sizeof *s2, "s2 is the signature, or distributed as one");
  const size_t body = signature_write_body(signature + SIGNATURE_HEAD, p, s2);
  if (body == 0) return 0;
  signature[0] = signature_header(p);
  copy_bytes(signature + 1, nonce, NONCE_SIZE);
  return SIGNATURE_HEAD + body;
}

static fsimd_status check_stream(const signing_stream *stream, const signing_key *key) {
  const params started = stream->message.scheme;
  const uint32_t other_key =
      difference_of_bytes(stream->key_mark, key->digest, sizeof stream->key_mark);
  const bool usable = stream->message.tag == TAG_SIGNING && started.format == key->scheme.format &&
                      started.framing_id == key->scheme.framing_id &&
                      !declassify(other_key, "mixing up two keys is the caller's error");
  return usable ? FSIMD_OK : FSIMD_ERROR_STATE;
}

fsimd_status signing_finish(signing_stream *stream, const signing_key *key,
                            const attempt_plan *plan, uint8_t *signature, size_t *size) {
  const params p = key->scheme;
  message_hash *message = &stream->message;
  if (!signature || !size) return FSIMD_ERROR_NULL;
  if (*size < signature_size(p)) return FSIMD_ERROR_BUFFER;
  TRY(check_stream(stream, key));
  uint8_t mu[MU_SIZE];
  TRY(message_finish(message, mu));

  for (unsigned attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    if (attempt > 0 && framing_of(p)->new_nonce_on_retry) {
      derive_nonce(message->nonce, stream->master, (uint8_t)attempt);
      message_rehash(message, mu);
    }
    uint8_t seed[SAMPLER_SEED_SIZE];
    shake point_hash = message->hash;
    derive_sampler_seed(seed, stream->master, (uint8_t)attempt, &point_hash);
    sampler_init(plan->source, seed, stream->sampler_version);
    wipe(seed, sizeof seed);
    point_of(plan->point, &point_hash, p);
    TRY(plan->walk(plan->context, plan->source));
    if (sampler_exhausted(plan->source)) break;
    const size_t length = signature_from_sample(signature, key, plan, message->nonce);
    if (length != 0) {
      *size = length;
      return FSIMD_OK;
    }
  }
  return FSIMD_ERROR_GAVE_UP;
}
