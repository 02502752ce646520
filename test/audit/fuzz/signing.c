/* Signs with mutated keys. A key is refused in both ways of signing, or gives one valid signature.
 * Changed bytes almost never solve the NTRU equation, so bytes past the key also add multiples of
 * (f, g) to (F, G), which keeps it and reaches the later checks. */
#include "input.h"
#include "scheme/sign/secret_key.h"

static void shift_solution(uint8_t *encoded, const fsimd_scheme *scheme, const uint8_t *moves,
                           size_t count) {
  static signing_key key;
  static basis b;
  if (secret_key_load(&key, &b, scheme, encoded, fsimd_secret_key_size(scheme)) != FSIMD_OK) return;
  const size_t n = scheme->degree;
  for (size_t move = 0; move + 1 < count && move < 16; move += 2) {
    for (size_t i = 0; i < n; i++) {
      const size_t at = i + (moves[move] | (size_t)moves[move + 1] << 8);
      b.F[at % n] = (int16_t)(b.F[at % n] + (at / n % 2 ? -b.f[i] : b.f[i]));
    }
  }
  secret_key_encode(encoded, key.scheme, &b, key.h_ntt);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static fsimd_signer signer;
  static fsimd_sign_workspace workspace;
  static fsimd_low_memory_workspace small_workspace;
  if (size == 0) return 0;
  const fsimd_scheme scheme = scheme_of(data[0]);
  const size_t key_size = fsimd_secret_key_size(&scheme);
  if (size <= key_size) return 0;
  uint8_t *key = exact_copy(data + 1, key_size), public_key[FSIMD_MAX_PUBLIC_KEY_SIZE];
  shift_solution(key, &scheme, data + 1 + key_size, size - 1 - key_size);

  uint8_t signatures[2][FSIMD_MAX_SIGNATURE_SIZE];
  size_t sizes[2] = {sizeof *signatures, sizeof *signatures};
  const fsimd_status status = fsimd_signer_init(&signer, &scheme, key, key_size, &workspace);
  REQUIRE(fsimd_sign_low_memory(&scheme, key, key_size, signatures[1], &sizes[1], data, size, NULL,
                                data, 32, &small_workspace) == status);
  free(key);
  if (status != FSIMD_OK) return 0;
  fsimd_verifier verifier;
  REQUIRE(fsimd_sign(&signer, signatures[0], &sizes[0], data, size, NULL, data, 32, &workspace) ==
          FSIMD_OK);
  REQUIRE(sizes[0] == sizes[1] && memcmp(signatures[0], signatures[1], sizes[0]) == 0);
  REQUIRE(fsimd_signer_public_key(&signer, public_key, sizeof public_key) == FSIMD_OK);
  REQUIRE(fsimd_verifier_init(&verifier, &scheme, public_key, fsimd_public_key_size(&scheme)) ==
          FSIMD_OK);
  REQUIRE(fsimd_verify(&verifier, signatures[0], sizes[0], data, size, NULL) == FSIMD_OK);
  return 0;
}
