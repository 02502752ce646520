#include "scheme/common/message.h"

#include "core/secret.h"
#include "scheme/common/entry.h"

/* 0 for an unknown function. */
static uint8_t prehash_size(fsimd_prehash prehash) {
  static const uint8_t sizes[] = {
      [FSIMD_SHA256] = 32,     [FSIMD_SHA384] = 48,   [FSIMD_SHA512] = 64,
      [FSIMD_SHA512_256] = 32, [FSIMD_SHA3_256] = 32, [FSIMD_SHA3_384] = 48,
      [FSIMD_SHA3_512] = 64,   [FSIMD_SHAKE128] = 32, [FSIMD_SHAKE256] = 64};
  return (unsigned)prehash < sizeof sizes ? sizes[prehash] : 0;
}

static fsimd_status check_options(const framing *rules, const fsimd_options *options) {
  const bool framed = options->context_size > 0 || options->prehash != FSIMD_NO_PREHASH;
  if (framed && (!rules->binds_key || options->external_mu)) return FSIMD_ERROR_OPTION;
  if (options->external_mu && !rules->hashes_mu) return FSIMD_ERROR_OPTION;
  if (options->any_format && rules->formats != ALL_FORMATS) return FSIMD_ERROR_OPTION;
  if (!framed) return FSIMD_OK;
  if (options->prehash != FSIMD_NO_PREHASH && !prehash_size(options->prehash))
    return FSIMD_ERROR_OPTION;
  if (options->context_size > FSIMD_MAX_CONTEXT_SIZE) return FSIMD_ERROR_CONTEXT_SIZE;
  return options->context_size > 0 && !options->context ? FSIMD_ERROR_NULL : FSIMD_OK;
}

static void absorb_frame(message_hash *message, const uint8_t *key_hash,
                         const fsimd_options *options) {
  const bool prehashed = options->prehash != FSIMD_NO_PREHASH;
  const uint8_t head[2] = {prehashed, (uint8_t)options->context_size};
  shake_absorb(&message->hash, key_hash, KEY_HASH_SIZE);
  shake_absorb(&message->hash, head, sizeof head);
  shake_absorb(&message->hash, options->context, options->context_size);
  if (prehashed) {
    const uint8_t oid[11] = {6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, (uint8_t)options->prehash};
    shake_absorb(&message->hash, oid, sizeof oid);
    message->digest_size = prehash_size(options->prehash);
  }
}

fsimd_status message_start(message_hash *message, params p, const uint8_t key_hash[KEY_HASH_SIZE],
                           const uint8_t nonce[NONCE_SIZE], const fsimd_options *options) {
  static const fsimd_options none = {0};
  const framing *rules = framing_of(p);
  if (!options) options = &none;
  zero_bytes(message, sizeof *message);
  TRY(check_options(rules, options));
  message->scheme = p;
  message->external_mu = options->external_mu;
  message->any_format = options->any_format;
  copy_bytes(message->nonce, nonce, NONCE_SIZE);
  if (!rules->hashes_mu) shake_absorb(&message->hash, nonce, NONCE_SIZE);
  if (options->external_mu) {
    message->digest_size = MU_SIZE;
  } else if (rules->binds_key) {
    absorb_frame(message, key_hash, options);
  }
  return FSIMD_OK;
}

fsimd_status message_update(message_hash *message, const uint8_t *data, size_t size) {
  if (size > 0 && !data) return FSIMD_ERROR_NULL;
  message->seen = (uint8_t)min_size(message->seen + min_size(size, UINT8_MAX), UINT8_MAX);
  shake_absorb(&message->hash, data, size);
  return FSIMD_OK;
}

void message_rehash(message_hash *message, const uint8_t mu[MU_SIZE]) {
  shake_start(&message->hash);
  shake_absorb(&message->hash, message->nonce, NONCE_SIZE);
  shake_absorb(&message->hash, mu, MU_SIZE);
  shake_finish(&message->hash);
}

fsimd_status message_finish(message_hash *message, uint8_t mu[MU_SIZE]) {
  if (message->digest_size && message->seen != message->digest_size) return FSIMD_ERROR_DIGEST_SIZE;
  /* An external mu is shorter than a block, so it sits unchanged in the first lanes. */
  if (!message->external_mu) shake_finish(&message->hash);
  if (framing_of(message->scheme)->hashes_mu) {
    message->hash.offset = 0;
    shake_squeeze(&message->hash, mu, MU_SIZE);
    message_rehash(message, mu);
  }
  return FSIMD_OK;
}

fsimd_status entry_stream_update(fsimd_stream *stream, const uint8_t *data, size_t size) {
  message_hash *message = (message_hash *)stream;
  if (!message) return FSIMD_ERROR_NULL;
  if (message->tag != TAG_SIGNING && message->tag != TAG_VERIFYING) return FSIMD_ERROR_STATE;
  const fsimd_status status = message_update(message, data, size);
  /* A piece is missing now, so the stream must give neither a signature nor a verdict. */
  if (status != FSIMD_OK) wipe(stream, sizeof *stream);
  return status;
}
