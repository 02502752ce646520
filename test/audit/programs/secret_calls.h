/* Every call of the C API that handles a secret, for one scheme. */
#pragma once

#include "falcon_simd.h"

typedef struct {
  uint8_t seed[48], entropy[32], message[59];
  uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
  uint8_t output[FSIMD_MAX_SECRET_KEY_SIZE];
  fsimd_signer signer;
} caller_memory;

/* What the library must leave without a secret. */
typedef struct {
  fsimd_stream stream;
  fsimd_keygen_workspace keygen;
  fsimd_sign_workspace sign;
  fsimd_low_memory_workspace low_memory;
} scratch_memory;

enum {
  KEYGEN,
  PREPARE,
  SIGN,
  STREAM,
  LOW_MEMORY,
  CONVERT,
  PUBLIC_KEY,
  SMALL_BUFFER,
  DAMAGED_KEY,
  CALL_COUNT
};

/* True if the call gave the status that it should. The calls go in order. */
static bool make_call(int call, const fsimd_scheme *scheme, caller_memory *m, scratch_memory *s) {
  const size_t key_size = fsimd_secret_key_size(scheme);
  size_t size = call == SMALL_BUFFER ? 100 : sizeof m->output;
  switch (call) {
    case KEYGEN:
      return !fsimd_keygen(scheme, m->public_key, sizeof m->public_key, m->secret_key,
                           sizeof m->secret_key, m->seed, sizeof m->seed, &s->keygen);
    case PREPARE:
      return !fsimd_signer_init(&m->signer, scheme, m->secret_key, key_size, &s->sign);
    case SIGN:
    case SMALL_BUFFER:
      return fsimd_sign(&m->signer, m->output, &size, m->message, sizeof m->message, NULL,
                        m->entropy, sizeof m->entropy,
                        &s->sign) == (call == SIGN ? FSIMD_OK : FSIMD_ERROR_BUFFER);
    case STREAM:
      return !fsimd_sign_start(&s->stream, &m->signer, NULL, m->entropy, sizeof m->entropy) &&
             !fsimd_stream_update(&s->stream, m->message, sizeof m->message) &&
             !fsimd_sign_finish(&s->stream, &m->signer, m->output, &size, &s->sign);
    case LOW_MEMORY:
      return !fsimd_sign_low_memory(scheme, m->secret_key, key_size, m->output, &size, m->message,
                                    sizeof m->message, NULL, m->entropy, sizeof m->entropy,
                                    &s->low_memory);
    case CONVERT:
      return !fsimd_convert_secret_key(&m->signer, FSIMD_DRAFT_2026_07, m->output, size, &s->sign);
    case PUBLIC_KEY:
      return !fsimd_signer_public_key(&m->signer, m->output, size);
    default:
      m->secret_key[key_size - 100] ^= 1;
      return fsimd_signer_init(&m->signer, scheme, m->secret_key, key_size, &s->sign) != FSIMD_OK;
  }
}

static const fsimd_scheme audited_schemes[] = {
    {FSIMD_ROUND3, 512, FSIMD_CT},      {FSIMD_DRAFT_2026_07, 512, FSIMD_PADDED},
    {FSIMD_ROUND3, 1024, FSIMD_PADDED}, {FSIMD_ROUND3, 512, FSIMD_COMPRESSED},
    {FSIMD_BUFF, 1024, FSIMD_PADDED},   {FSIMD_ROUND3, 1024, FSIMD_CT},
};
enum { SCHEME_COUNT = sizeof audited_schemes / sizeof *audited_schemes };
