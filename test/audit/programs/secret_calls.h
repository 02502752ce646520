/* Every call of the C API that handles a secret, for one scheme. */
#pragma once

#include "core/base.h"

typedef struct {
  uint8_t seed[48], entropy[32], message[59];
  uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
  uint8_t output[FSIMD_MAX_SECRET_KEY_SIZE];
  size_t output_size;
  union {
    fsimd_signer signer;
    fsimd_algorand_signer algorand_signer;
  };
} caller_memory;

/* What the library must leave without a secret. */
typedef struct {
  fsimd_stream stream;
  fsimd_algorand_stream algorand_stream;
  fsimd_keygen_workspace keygen;
  fsimd_sign_workspace sign;
  fsimd_low_memory_workspace low_memory;
} scratch_memory;

/* They go in this order, and a call may read what an earlier one made. */
enum {
  KEYGEN,
  PREPARE,
  SIGN,
  VERIFY,
  STREAM,
  VERIFY_STREAM,
  VERIFY_MANY,
  LOW_MEMORY,
  LOW_MEMORY_STREAM,
  SEAL,
  OPEN,
  CONVERT,
  PUBLIC_KEY,
  SMALL_BUFFER,
  DAMAGED_SIGNER,
  DAMAGED_KEY,
  CALL_COUNT
};

static inline bool is_round3(const fsimd_scheme *scheme) { return scheme->framing == FSIMD_ROUND3; }

static inline bool is_algorand(const fsimd_scheme *scheme) {
  return scheme->framing == FSIMD_ALGORAND;
}

static inline bool has_call(int call, const fsimd_scheme *scheme) {
  if (call == SEAL || call == OPEN) return is_round3(scheme);
  if (call == LOW_MEMORY || call == LOW_MEMORY_STREAM || call == CONVERT)
    return !is_algorand(scheme);
  return call != DAMAGED_SIGNER || is_algorand(scheme);
}

static inline bool makes_signature(int call, const fsimd_scheme *scheme) {
  return has_call(call, scheme) && (call == SIGN || call == STREAM || call == LOW_MEMORY ||
                                    call == LOW_MEMORY_STREAM || call == SEAL);
}

/* These hold no key. Their one secret is the message, in the CT format. */
static inline bool verifies(int call) {
  return call == VERIFY || call == VERIFY_STREAM || call == VERIFY_MANY || call == OPEN;
}

/* One round-3 scheme takes both samplers through both walks of the tree. The other degree swaps
 * them, so that each call meets each sampler. */
static fsimd_sampler sampler_for(int call, const fsimd_scheme *scheme) {
  const bool second = call == STREAM || call == LOW_MEMORY_STREAM || call == SEAL;
  return is_round3(scheme) && second == (scheme->degree == 512) ? FSIMD_SAMPLER_2 : FSIMD_SAMPLER_1;
}

/* Damage that comes after the start is found only when the tree has been walked. */
static fsimd_status algorand_signing_call(int call, caller_memory *m, scratch_memory *s) {
  fsimd_algorand_signer *signer = &m->algorand_signer;
  if (call == SIGN || call == SMALL_BUFFER) {
    return fsimd_algorand_sign(signer, m->output, &m->output_size, m->message, sizeof m->message,
                               &s->sign);
  }
  TRY(fsimd_algorand_sign_start(&s->algorand_stream, signer));
  TRY(fsimd_algorand_sign_update(&s->algorand_stream, m->message, sizeof m->message));
  signer->bytes[1 << 16] ^= call == DAMAGED_SIGNER;
  return fsimd_algorand_sign_finish(&s->algorand_stream, signer, m->output, &m->output_size,
                                    &s->sign);
}

static fsimd_status signing_call(int call, const fsimd_scheme *scheme, caller_memory *m,
                                 scratch_memory *s) {
  const fsimd_sampler sampler = sampler_for(call, scheme);
  const size_t key_size = fsimd_secret_key_size(scheme);
  size_t *size = &m->output_size;
  *size = call == SMALL_BUFFER ? 100 : sizeof m->output;
  if (is_algorand(scheme)) return algorand_signing_call(call, m, s);
  switch (call) {
    case STREAM:
      TRY(fsimd_sign_start_with(sampler, &s->stream, &m->signer, NULL, m->entropy,
                                sizeof m->entropy));
      TRY(fsimd_stream_update(&s->stream, m->message, sizeof m->message));
      return fsimd_sign_finish(&s->stream, &m->signer, m->output, size, &s->sign);
    case LOW_MEMORY:
      return fsimd_sign_low_memory_with(sampler, scheme, m->secret_key, key_size, m->output, size,
                                        m->message, sizeof m->message, NULL, m->entropy,
                                        sizeof m->entropy, &s->low_memory);
    case LOW_MEMORY_STREAM:
      TRY(fsimd_sign_low_memory_start_with(sampler, &s->stream, scheme, m->secret_key, key_size,
                                           NULL, m->entropy, sizeof m->entropy, &s->low_memory));
      TRY(fsimd_stream_update(&s->stream, m->message, sizeof m->message));
      return fsimd_sign_low_memory_finish(&s->stream, scheme, m->secret_key, key_size, m->output,
                                          size, &s->low_memory);
    case SEAL:
      return fsimd_seal_with(sampler, &m->signer, m->output, size, m->message, sizeof m->message,
                             m->entropy, sizeof m->entropy, &s->sign);
    default:
      return fsimd_sign_with(sampler, &m->signer, m->output, size, m->message, sizeof m->message,
                             NULL, m->entropy, sizeof m->entropy, &s->sign);
  }
}

/* Four are enough to form a group. */
static fsimd_status verify_four(const fsimd_scheme *scheme, fsimd_batch_item item) {
  static fsimd_batch_workspace workspace;
  const fsimd_batch_item items[4] = {item, item, item, item};
  fsimd_status verdicts[4];
  return fsimd_verify_many(scheme, verdicts, items, 4, NULL, &workspace);
}

static fsimd_status verifying_call(int call, const fsimd_scheme *scheme, const caller_memory *m,
                                   scratch_memory *s) {
  static fsimd_verifier verifier;
  const uint8_t *opened = NULL;
  size_t size = m->output_size;
  TRY(fsimd_verifier_init(&verifier, scheme, m->public_key, fsimd_public_key_size(scheme)));
  if (call == OPEN) return fsimd_open(&verifier, &opened, &size, m->output, size);
  if (call == VERIFY_MANY) {
    return verify_four(scheme, (fsimd_batch_item){&verifier, NULL, 0, m->output, size, m->message,
                                                  sizeof m->message});
  }
  if (call == VERIFY)
    return fsimd_verify(&verifier, m->output, size, m->message, sizeof m->message, NULL);
  TRY(fsimd_verify_start(&s->stream, &verifier, m->output, size, NULL));
  TRY(fsimd_stream_update(&s->stream, m->message, sizeof m->message));
  return fsimd_verify_finish(&s->stream, &verifier, m->output, size);
}

static fsimd_status prepare_signer(const fsimd_scheme *scheme, caller_memory *m,
                                   scratch_memory *s) {
  const size_t size = fsimd_secret_key_size(scheme);
  return is_algorand(scheme)
             ? fsimd_algorand_signer_init(&m->algorand_signer, m->secret_key, size, &s->sign)
             : fsimd_signer_init(&m->signer, scheme, m->secret_key, size, &s->sign);
}

/* True if the call gave the status that it should. */
static bool make_call(int call, const fsimd_scheme *scheme, caller_memory *m, scratch_memory *s) {
  if (!has_call(call, scheme)) return true;
  if (makes_signature(call, scheme)) return !signing_call(call, scheme, m, s);
  if (verifies(call)) return !verifying_call(call, scheme, m, s);
  switch (call) {
    case KEYGEN:
      return !fsimd_keygen(scheme, m->public_key, sizeof m->public_key, m->secret_key,
                           sizeof m->secret_key, m->seed, sizeof m->seed, &s->keygen);
    case PREPARE:
      return !prepare_signer(scheme, m, s);
    case CONVERT:
      return !fsimd_convert_secret_key(&m->signer, FSIMD_DRAFT_2026_07, m->output, sizeof m->output,
                                       &s->sign);
    case PUBLIC_KEY:
      if (is_algorand(scheme))
        return !fsimd_algorand_public_key(&m->algorand_signer, m->output, sizeof m->output);
      return !fsimd_signer_public_key(&m->signer, m->output, sizeof m->output);
    case SMALL_BUFFER:
      return signing_call(call, scheme, m, s) == FSIMD_ERROR_BUFFER;
    case DAMAGED_SIGNER:
      return signing_call(call, scheme, m, s) == FSIMD_ERROR_DAMAGED;
    default:
      m->secret_key[fsimd_secret_key_size(scheme) - 100] ^= 1;
      return prepare_signer(scheme, m, s) != FSIMD_OK;
  }
}

/* The quick audits take the first few. */
static const fsimd_scheme audited_schemes[] = {
    {FSIMD_ROUND3, 512, FSIMD_CT},
    {FSIMD_ALGORAND, 1024, FSIMD_COMPRESSED},
    {FSIMD_DRAFT_2026_07, 512, FSIMD_PADDED},
    {FSIMD_ROUND3, 1024, FSIMD_PADDED},
    {FSIMD_ROUND3, 512, FSIMD_COMPRESSED},
    {FSIMD_BUFF, 1024, FSIMD_PADDED},
    {FSIMD_ROUND3, 1024, FSIMD_CT},
};
enum { SCHEME_COUNT = sizeof audited_schemes / sizeof *audited_schemes };

/* A process's first secret call also checks the arithmetic, and so differs from every later one. */
static inline void pass_first_call(caller_memory *m, scratch_memory *s) {
  (void)fsimd_signer_init(&m->signer, audited_schemes, m->secret_key, 0, &s->sign);
}
