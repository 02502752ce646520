/* The public functions that need no backend. */
#include "core/secret.h"
#include "scheme/sign/signer.h"

static size_t size_of(size_t (*measure)(params), const fsimd_scheme *scheme) {
  params p;
  return params_check(&p, scheme) == FSIMD_OK ? measure(p) : 0;
}

size_t fsimd_public_key_size(const fsimd_scheme *scheme) {
  return size_of(public_key_size, scheme);
}
size_t fsimd_secret_key_size(const fsimd_scheme *scheme) {
  return size_of(secret_key_size, scheme);
}
size_t fsimd_signature_size(const fsimd_scheme *scheme) { return size_of(signature_size, scheme); }
size_t fsimd_signer_size(const fsimd_scheme *scheme) { return size_of(prepared_key_size, scheme); }

void fsimd_wipe(void *memory, size_t size) {
  if (memory) wipe(memory, size);
}

const char *fsimd_status_text(fsimd_status status) {
  static const char *const texts[] = {
      [FSIMD_OK] = "success",
      [FSIMD_INVALID_SIGNATURE] = "the signature is not valid",
      [FSIMD_ERROR_NULL] = "a required pointer is null",
      [FSIMD_ERROR_SCHEME] = "this build has no such scheme",
      [FSIMD_ERROR_BUFFER] = "an output buffer is too small",
      [FSIMD_ERROR_SEED] = "a seed or entropy needs at least 32 bytes",
      [FSIMD_ERROR_KEY_SIZE] = "the key has the wrong length for this scheme",
      [FSIMD_ERROR_KEY_HEADER] = "the key's first byte is wrong for this scheme",
      [FSIMD_ERROR_KEY_COEFFICIENT] = "a coefficient of the key is out of range",
      [FSIMD_ERROR_KEY_SINGULAR] = "the secret key's f has no inverse",
      [FSIMD_ERROR_KEY_EQUATION] = "the secret key does not solve the NTRU equation",
      [FSIMD_ERROR_KEY_QUALITY] = "the secret key's basis is too long to sign with safely",
      [FSIMD_ERROR_KEY_HASH] = "the secret key holds a wrong hash of its public key",
      [FSIMD_ERROR_OPTION] = "this scheme lacks an option, or two options conflict",
      [FSIMD_ERROR_CONTEXT_SIZE] = "the context is longer than 255 bytes",
      [FSIMD_ERROR_DIGEST_SIZE] = "the digest or mu has the wrong length",
      [FSIMD_ERROR_STATE] = "an object is not initialised, is spent, or belongs to another key",
      [FSIMD_ERROR_FLOATING_POINT] = "floating point is fused, reordered or not rounded to nearest",
      [FSIMD_ERROR_GAVE_UP] = "a retry limit was reached",
      [FSIMD_ERROR_DAMAGED] = "the prepared key is damaged",
  };
  return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
