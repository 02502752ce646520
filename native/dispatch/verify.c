#include "dispatch/dispatch.h"

fsimd_status fsimd_verifier_init(fsimd_verifier *verifier, const fsimd_scheme *scheme,
                                 const uint8_t *public_key, size_t public_key_size) {
  FORWARD(fsimd_verifier_init, entry_verifier_init, verifier, scheme, public_key, public_key_size);
}

fsimd_status fsimd_convert_public_key(const fsimd_verifier *verifier, fsimd_framing framing,
                                      uint8_t *public_key, size_t capacity) {
  FORWARD(fsimd_convert_public_key, entry_convert_public_key, verifier, framing, public_key,
          capacity);
}

fsimd_status fsimd_stream_update(fsimd_stream *stream, const uint8_t *data, size_t size) {
  FORWARD(fsimd_stream_update, entry_stream_update, stream, data, size);
}

fsimd_status fsimd_verify(const fsimd_verifier *verifier, const uint8_t *signature,
                          size_t signature_size, const uint8_t *message, size_t message_size,
                          const fsimd_options *options) {
  FORWARD(fsimd_verify, entry_verify, verifier, signature, signature_size, message, message_size,
          options);
}

fsimd_status fsimd_verify_start(fsimd_stream *stream, const fsimd_verifier *verifier,
                                const uint8_t *signature, size_t signature_size,
                                const fsimd_options *options) {
  FORWARD(fsimd_verify_start, entry_verify_start, stream, verifier, signature, signature_size,
          options);
}

fsimd_status fsimd_verify_finish(fsimd_stream *stream, const fsimd_verifier *verifier,
                                 const uint8_t *signature, size_t signature_size) {
  FORWARD(fsimd_verify_finish, entry_verify_finish, stream, verifier, signature, signature_size);
}

fsimd_status fsimd_check_signature_encoding(const fsimd_scheme *scheme, const uint8_t *signature,
                                            size_t signature_size) {
  /* A caller that asks may not know what the bytes are, and they may be secret. */
  FORWARD_SECRET(fsimd_check_signature_encoding, entry_check_signature_encoding, scheme, signature,
                 signature_size);
}

fsimd_status fsimd_open(const fsimd_verifier *verifier, const uint8_t **message,
                        size_t *message_size, const uint8_t *sealed, size_t sealed_size) {
  FORWARD(fsimd_open, entry_open, verifier, message, message_size, sealed, sealed_size);
}

fsimd_status fsimd_verify_many(const fsimd_scheme *scheme, fsimd_status *verdicts,
                               const fsimd_batch_item *items, size_t count,
                               const fsimd_options *options, fsimd_batch_workspace *workspace) {
  FORWARD(fsimd_verify_many, entry_verify_many, scheme, verdicts, items, count, options, workspace);
}

fsimd_status fsimd_algorand_to_ct(uint8_t *ct, size_t capacity, const uint8_t *signature,
                                  size_t signature_size) {
  FORWARD(fsimd_algorand_to_ct, entry_algorand_to_ct, ct, capacity, signature, signature_size);
}
