/* A user's program, for the smaller CMake builds.
 *
 *   caller verify DEGREE PUBLIC_KEY MESSAGE SIGNATURE   exits with the status
 *   caller sign DEGREE SEED MESSAGE ENTROPY             writes the signature of the seed's key */
#include <falcon_simd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  uint8_t bytes[2048];
  size_t size;
} argument;

static argument from_hex(const char *text) {
  argument out = {.size = strlen(text) / 2};
  if (out.size > sizeof out.bytes) abort();
  for (size_t i = 0; i < out.size; i++)
    out.bytes[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
  return out;
}

static fsimd_status verify(const fsimd_scheme *scheme, const argument *args) {
  fsimd_verifier verifier;
  const fsimd_status status = fsimd_verifier_init(&verifier, scheme, args[0].bytes, args[0].size);
  if (status != FSIMD_OK) return status;
  return fsimd_verify(&verifier, args[2].bytes, args[2].size, args[1].bytes, args[1].size, NULL);
}

#ifdef WITH_SIGNING
static fsimd_status sign(const fsimd_scheme *scheme, const argument *args) {
  static fsimd_keygen_workspace keygen_workspace;
  static fsimd_low_memory_workspace workspace;
  uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
  uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE];
  size_t size = sizeof signature;
  fsimd_status status =
      fsimd_keygen(scheme, public_key, sizeof public_key, secret_key, sizeof secret_key,
                   args[0].bytes, args[0].size, &keygen_workspace);
  if (status != FSIMD_OK) return status;
  status = fsimd_sign_low_memory(scheme, secret_key, fsimd_secret_key_size(scheme), signature,
                                 &size, args[1].bytes, args[1].size, NULL, args[2].bytes,
                                 args[2].size, &workspace);
  if (status == FSIMD_OK && fwrite(signature, 1, size, stdout) != size) abort();
  return status;
}
#endif

int main(int count, char **words) {
  if (count != 6) abort();
  const fsimd_scheme scheme = {FSIMD_ROUND3, (unsigned)strtoul(words[2], NULL, 10), FSIMD_PADDED};
  const argument args[3] = {from_hex(words[3]), from_hex(words[4]), from_hex(words[5])};
#ifdef WITH_SIGNING
  if (strcmp(words[1], "sign") == 0) return (int)sign(&scheme, args);
#endif
  return (int)verify(&scheme, args);
}
