/* The data is a public key, then a signature on the empty message. Three backends must agree. */
#include "dispatch/dispatch.h"
#include "input.h"

BACKEND_TABLE(inits, __typeof__(fsimd_verifier_init), entry_verifier_init);
BACKEND_TABLE(verifies, __typeof__(fsimd_verify), entry_verify);
BACKEND_TABLE(opens, __typeof__(fsimd_open), entry_open);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  const fsimd_scheme scheme = scheme_of(data[0]);
  const size_t key_size = fsimd_public_key_size(&scheme);
  if (size <= key_size) return 0;
  uint8_t *key = exact_copy(data + 1, key_size);
  const uint8_t *signature = data + 1 + key_size, *message = NULL;
  size_t signature_size = size - 1 - key_size, message_size = 0;
  static fsimd_verifier verifiers[3];
  fsimd_status results[3][4];
  memset(verifiers, 0, sizeof verifiers);
  for (size_t i = 0; i < 3; i++) {
    results[i][0] = inits[i](&verifiers[i], &scheme, key, key_size);
    results[i][1] = verifies[i](&verifiers[i], signature, signature_size, NULL, 0, NULL);
    results[i][2] = verifies[i](&verifiers[i], signature, signature_size, NULL, 0,
                                &(fsimd_options){.any_format = true});
    results[i][3] = opens[i](&verifiers[i], &message, &message_size, signature, signature_size);
    REQUIRE(memcmp(results[i], results[0], sizeof *results) == 0);
    REQUIRE(memcmp(verifiers[i].bytes, verifiers[0].bytes, sizeof *verifiers) == 0);
  }
  free(key);
  return 0;
}
