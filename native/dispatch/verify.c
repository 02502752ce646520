#include "dispatch/dispatch.h"

fsimd_status fsimd_verifier_init(fsimd_verifier *verifier, const fsimd_scheme *scheme,
                                 const uint8_t *public_key, size_t public_key_size) {
  FORWARD(verifier_init, verifier, scheme, public_key, public_key_size);
}

fsimd_status fsimd_convert_public_key(const fsimd_verifier *verifier, fsimd_framing framing,
                                      uint8_t *public_key, size_t capacity) {
  FORWARD(convert_public_key, verifier, framing, public_key, capacity);
}

fsimd_status fsimd_stream_update(fsimd_stream *stream, const uint8_t *data, size_t size) {
  FORWARD(stream_update, stream, data, size);
}

fsimd_status fsimd_verify(const fsimd_verifier *verifier, const uint8_t *signature,
                          size_t signature_size, const uint8_t *message, size_t message_size,
                          const fsimd_options *options) {
  FORWARD(verify, verifier, signature, signature_size, message, message_size, options);
}

fsimd_status fsimd_verify_start(fsimd_stream *stream, const fsimd_verifier *verifier,
                                const uint8_t *signature, size_t signature_size,
                                const fsimd_options *options) {
  FORWARD(verify_start, stream, verifier, signature, signature_size, options);
}

fsimd_status fsimd_verify_finish(fsimd_stream *stream, const fsimd_verifier *verifier,
                                 const uint8_t *signature, size_t signature_size) {
  FORWARD(verify_finish, stream, verifier, signature, signature_size);
}

fsimd_status fsimd_check_signature_encoding(const fsimd_scheme *scheme, const uint8_t *signature,
                                            size_t signature_size) {
  /* A caller that asks may not know what the bytes are, and they may be secret. */
  FORWARD_SECRET(check_signature_encoding, scheme, signature, signature_size);
}

fsimd_status fsimd_open(const fsimd_verifier *verifier, const uint8_t **message,
                        size_t *message_size, const uint8_t *sealed, size_t sealed_size) {
  FORWARD(open, verifier, message, message_size, sealed, sealed_size);
}
