#include "scheme/common/attached.h"
#include "scheme/common/entry.h"
#include "scheme/verify/verify.h"

static fsimd_status open_nist(const verifying_key *key, const uint8_t *sealed, size_t size,
                              size_t *message_size) {
  if (size < ATTACHED_HEAD) return FSIMD_INVALID_SIGNATURE;
  const size_t tail = (size_t)sealed[0] << 8 | sealed[1];
  if (tail < 2 || tail > size - ATTACHED_HEAD ||
      sealed[size - tail] != attached_header(key->scheme)) {
    return FSIMD_INVALID_SIGNATURE;
  }
  *message_size = size - ATTACHED_HEAD - tail;
  message_hash message;
  uint8_t mu[MU_SIZE];
  TRY(message_start(&message, key->scheme, key->key_hash, sealed + 2, NULL));
  TRY(message_update(&message, sealed + ATTACHED_HEAD, *message_size));
  TRY(message_finish(&message, mu));
  return verify_body(&message, key, sealed + size - tail + 1, tail - 1);
}

fsimd_status entry_open(const fsimd_verifier *verifier, const uint8_t **message,
                        size_t *message_size, const uint8_t *sealed, size_t size) {
  TRY(verifier_check(verifier));
  if (!message || !message_size || (size > 0 && !sealed)) return FSIMD_ERROR_NULL;
  const verifying_key *key = (const verifying_key *)verifier;
  if (!framing_of(key->scheme)->has_attached_form) return FSIMD_ERROR_SCHEME;
  size_t offset = ATTACHED_HEAD, length = 0;
  if (key->scheme.format == FSIMD_COMPRESSED) {
    TRY(open_nist(key, sealed, size, &length));
  } else {
    offset = signature_size(key->scheme);
    if (size < offset) return FSIMD_INVALID_SIGNATURE;
    length = size - offset;
    TRY(entry_verify(verifier, sealed, offset, sealed + offset, length, NULL));
  }
  *message = sealed + offset;
  *message_size = length;
  return FSIMD_OK;
}
