#include "dispatch/dispatch.h"

fsimd_status fsimd_algorand_signer_init(fsimd_algorand_signer *signer, const uint8_t *secret_key,
                                        size_t secret_key_size, fsimd_sign_workspace *workspace) {
  FORWARD_SECRET(fsimd_algorand_signer_init, entry_algorand_signer_init, signer, secret_key,
                 secret_key_size, workspace);
}

fsimd_status fsimd_algorand_public_key(const fsimd_algorand_signer *signer, uint8_t *public_key,
                                       size_t capacity) {
  FORWARD_SECRET(fsimd_algorand_public_key, entry_algorand_public_key, signer, public_key,
                 capacity);
}

fsimd_status fsimd_algorand_sign(const fsimd_algorand_signer *signer, uint8_t *signature,
                                 size_t *signature_size, const uint8_t *message,
                                 size_t message_size, fsimd_sign_workspace *workspace) {
  FORWARD_SECRET(fsimd_algorand_sign, entry_algorand_sign, signer, signature, signature_size,
                 message, message_size, workspace);
}

fsimd_status fsimd_algorand_sign_start(fsimd_algorand_stream *stream,
                                       const fsimd_algorand_signer *signer) {
  FORWARD_SECRET(fsimd_algorand_sign_start, entry_algorand_sign_start, stream, signer);
}

fsimd_status fsimd_algorand_sign_update(fsimd_algorand_stream *stream, const uint8_t *data,
                                        size_t size) {
  FORWARD_SECRET(fsimd_algorand_sign_update, entry_algorand_sign_update, stream, data, size);
}

fsimd_status fsimd_algorand_sign_finish(fsimd_algorand_stream *stream,
                                        const fsimd_algorand_signer *signer, uint8_t *signature,
                                        size_t *signature_size, fsimd_sign_workspace *workspace) {
  FORWARD_SECRET(fsimd_algorand_sign_finish, entry_algorand_sign_finish, stream, signer, signature,
                 signature_size, workspace);
}
