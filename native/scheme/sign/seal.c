#include "core/bytes.h"
#include "scheme/common/attached.h"
#include "scheme/common/entry.h"
#include "scheme/sign/signer.h"

fsimd_status entry_seal(fsimd_sampler version, const fsimd_signer *signer, uint8_t *sealed,
                        size_t *sealed_size, const uint8_t *message, size_t message_size,
                        const uint8_t *entropy, size_t entropy_size,
                        fsimd_sign_workspace *workspace) {
  TRY(signer_check(signer));
  if (!sealed || !sealed_size) return FSIMD_ERROR_NULL;
  const params p = ((const prepared_key *)signer)->key.scheme;
  if (!framing_of(p)->has_attached_form) return FSIMD_ERROR_SCHEME;
  const bool nist = p.format == FSIMD_COMPRESSED;
  size_t size = signature_size(p);
  if (*sealed_size < message_size || *sealed_size - message_size < size + (nist ? 2 : 0))
    return FSIMD_ERROR_BUFFER;

  /* In NIST's layout the signature is made where its body must end up. */
  uint8_t *signature = nist ? sealed + 2 + message_size : sealed;
  TRY(entry_sign(version, signer, signature, &size, message, message_size, NULL, entropy,
                 entropy_size, workspace));
  if (nist) {
    uint8_t nonce[NONCE_SIZE];
    copy_bytes(nonce, signature + 1, NONCE_SIZE);
    copy_bytes(sealed + 2, nonce, NONCE_SIZE);
    signature[NONCE_SIZE] = attached_header(p);
    sealed[0] = (uint8_t)((size - NONCE_SIZE) >> 8);
    sealed[1] = (uint8_t)(size - NONCE_SIZE);
  }
  if (message_size > 0) copy_bytes(sealed + (nist ? ATTACHED_HEAD : size), message, message_size);
  *sealed_size = size + message_size + (nist ? 2 : 0);
  return FSIMD_OK;
}
