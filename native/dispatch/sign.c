#include "dispatch/dispatch.h"

fsimd_status fsimd_signer_init(fsimd_signer *signer, const fsimd_scheme *scheme,
                               const uint8_t *secret_key, size_t secret_key_size,
                               fsimd_sign_workspace *workspace) {
  FORWARD_SECRET(fsimd_signer_init, entry_signer_init, signer, scheme, secret_key, secret_key_size,
                 workspace);
}

fsimd_status fsimd_signer_public_key(const fsimd_signer *signer, uint8_t *public_key,
                                     size_t capacity) {
  FORWARD_SECRET(fsimd_signer_public_key, entry_signer_public_key, signer, public_key, capacity);
}

fsimd_status fsimd_convert_secret_key(const fsimd_signer *signer, fsimd_framing framing,
                                      uint8_t *secret_key, size_t capacity,
                                      fsimd_sign_workspace *workspace) {
  FORWARD_SECRET(fsimd_convert_secret_key, entry_convert_secret_key, signer, framing, secret_key,
                 capacity, workspace);
}

fsimd_status fsimd_sign(const fsimd_signer *signer, uint8_t *signature, size_t *signature_size,
                        const uint8_t *message, size_t message_size, const fsimd_options *options,
                        const uint8_t *entropy, size_t entropy_size,
                        fsimd_sign_workspace *workspace) {
  FORWARD_SECRET(fsimd_sign_with, entry_sign, FSIMD_SAMPLER_1, signer, signature, signature_size,
                 message, message_size, options, entropy, entropy_size, workspace);
}

fsimd_status fsimd_sign_with(fsimd_sampler sampler, const fsimd_signer *signer, uint8_t *signature,
                             size_t *signature_size, const uint8_t *message, size_t message_size,
                             const fsimd_options *options, const uint8_t *entropy,
                             size_t entropy_size, fsimd_sign_workspace *workspace) {
  FORWARD_SECRET(fsimd_sign_with, entry_sign, sampler, signer, signature, signature_size, message,
                 message_size, options, entropy, entropy_size, workspace);
}

fsimd_status fsimd_sign_start(fsimd_stream *stream, const fsimd_signer *signer,
                              const fsimd_options *options, const uint8_t *entropy,
                              size_t entropy_size) {
  FORWARD_SECRET(fsimd_sign_start_with, entry_sign_start, FSIMD_SAMPLER_1, stream, signer, options,
                 entropy, entropy_size);
}

fsimd_status fsimd_sign_start_with(fsimd_sampler sampler, fsimd_stream *stream,
                                   const fsimd_signer *signer, const fsimd_options *options,
                                   const uint8_t *entropy, size_t entropy_size) {
  FORWARD_SECRET(fsimd_sign_start_with, entry_sign_start, sampler, stream, signer, options, entropy,
                 entropy_size);
}

fsimd_status fsimd_sign_finish(fsimd_stream *stream, const fsimd_signer *signer, uint8_t *signature,
                               size_t *signature_size, fsimd_sign_workspace *workspace) {
  FORWARD_SECRET(fsimd_sign_finish, entry_sign_finish, stream, signer, signature, signature_size,
                 workspace);
}

fsimd_status fsimd_seal(const fsimd_signer *signer, uint8_t *sealed, size_t *sealed_size,
                        const uint8_t *message, size_t message_size, const uint8_t *entropy,
                        size_t entropy_size, fsimd_sign_workspace *workspace) {
  FORWARD_SECRET(fsimd_seal_with, entry_seal, FSIMD_SAMPLER_1, signer, sealed, sealed_size, message,
                 message_size, entropy, entropy_size, workspace);
}

fsimd_status fsimd_seal_with(fsimd_sampler sampler, const fsimd_signer *signer, uint8_t *sealed,
                             size_t *sealed_size, const uint8_t *message, size_t message_size,
                             const uint8_t *entropy, size_t entropy_size,
                             fsimd_sign_workspace *workspace) {
  FORWARD_SECRET(fsimd_seal_with, entry_seal, sampler, signer, sealed, sealed_size, message,
                 message_size, entropy, entropy_size, workspace);
}
