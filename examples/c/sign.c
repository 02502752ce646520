/* Makes a key, signs the first argument and verifies it.
 *
 *   cc sign.c $(pkg-config --cflags --libs falcon_simd) */
#include <falcon_simd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

static void check(fsimd_status status) {
  if (status == FSIMD_OK) return;
  fprintf(stderr, "%s\n", fsimd_status_text(status));
  exit(1);
}

int main(int count, char **args) {
  static fsimd_keygen_workspace keygen_workspace;
  static fsimd_sign_workspace workspace;
  static fsimd_signer signer;
  static fsimd_verifier verifier;
  const fsimd_scheme scheme = {FSIMD_ROUND3, 512, FSIMD_PADDED};
  const char *text = count > 1 ? args[1] : "hello";
  const uint8_t *message = (const uint8_t *)text;

  uint8_t seed[48], entropy[32];
  if (getentropy(seed, sizeof seed) != 0 || getentropy(entropy, sizeof entropy) != 0) return 1;

  uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
  check(fsimd_keygen(&scheme, public_key, sizeof public_key, secret_key, sizeof secret_key, seed,
                     sizeof seed, &keygen_workspace));
  check(
      fsimd_signer_init(&signer, &scheme, secret_key, fsimd_secret_key_size(&scheme), &workspace));
  fsimd_wipe(seed, sizeof seed);
  fsimd_wipe(secret_key, sizeof secret_key);

  uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE];
  size_t size = sizeof signature;
  check(fsimd_sign(&signer, signature, &size, message, strlen(text), NULL, entropy, sizeof entropy,
                   &workspace));
  fsimd_wipe(&signer, sizeof signer);

  check(fsimd_verifier_init(&verifier, &scheme, public_key, fsimd_public_key_size(&scheme)));
  check(fsimd_verify(&verifier, signature, size, message, strlen(text), NULL));
  printf("verified a signature of %zu bytes on %s\n", size, fsimd_backend());
  return 0;
}
