#include "dispatch/dispatch.h"

fsimd_status fsimd_sign_low_memory(const fsimd_scheme *scheme, const uint8_t *secret_key,
                                   size_t secret_key_size, uint8_t *signature,
                                   size_t *signature_size, const uint8_t *message,
                                   size_t message_size, const fsimd_options *options,
                                   const uint8_t *entropy, size_t entropy_size,
                                   fsimd_low_memory_workspace *workspace) {
  FORWARD_SECRET(fsimd_sign_low_memory_with, entry_sign_low_memory, FSIMD_SAMPLER_1, scheme,
                 secret_key, secret_key_size, signature, signature_size, message, message_size,
                 options, entropy, entropy_size, workspace);
}

fsimd_status fsimd_sign_low_memory_with(fsimd_sampler sampler, const fsimd_scheme *scheme,
                                        const uint8_t *secret_key, size_t secret_key_size,
                                        uint8_t *signature, size_t *signature_size,
                                        const uint8_t *message, size_t message_size,
                                        const fsimd_options *options, const uint8_t *entropy,
                                        size_t entropy_size,
                                        fsimd_low_memory_workspace *workspace) {
  FORWARD_SECRET(fsimd_sign_low_memory_with, entry_sign_low_memory, sampler, scheme, secret_key,
                 secret_key_size, signature, signature_size, message, message_size, options,
                 entropy, entropy_size, workspace);
}

fsimd_status fsimd_sign_low_memory_start(fsimd_stream *stream, const fsimd_scheme *scheme,
                                         const uint8_t *secret_key, size_t secret_key_size,
                                         const fsimd_options *options, const uint8_t *entropy,
                                         size_t entropy_size,
                                         fsimd_low_memory_workspace *workspace) {
  FORWARD_SECRET(fsimd_sign_low_memory_start_with, entry_sign_low_memory_start, FSIMD_SAMPLER_1,
                 stream, scheme, secret_key, secret_key_size, options, entropy, entropy_size,
                 workspace);
}

fsimd_status fsimd_sign_low_memory_start_with(fsimd_sampler sampler, fsimd_stream *stream,
                                              const fsimd_scheme *scheme, const uint8_t *secret_key,
                                              size_t secret_key_size, const fsimd_options *options,
                                              const uint8_t *entropy, size_t entropy_size,
                                              fsimd_low_memory_workspace *workspace) {
  FORWARD_SECRET(fsimd_sign_low_memory_start_with, entry_sign_low_memory_start, sampler, stream,
                 scheme, secret_key, secret_key_size, options, entropy, entropy_size, workspace);
}

fsimd_status fsimd_sign_low_memory_finish(fsimd_stream *stream, const fsimd_scheme *scheme,
                                          const uint8_t *secret_key, size_t secret_key_size,
                                          uint8_t *signature, size_t *signature_size,
                                          fsimd_low_memory_workspace *workspace) {
  FORWARD_SECRET(fsimd_sign_low_memory_finish, entry_sign_low_memory_finish, stream, scheme,
                 secret_key, secret_key_size, signature, signature_size, workspace);
}
