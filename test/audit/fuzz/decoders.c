/* Whatever a decoder accepts must encode back to the same bytes: nothing has two encodings. */
#include "input.h"
#include "scheme/sign/secret_key.h"
#include "scheme/common/signature.h"

static void as_public_key(const fsimd_scheme *scheme, const uint8_t *data, size_t size) {
  fsimd_verifier verifier;
  uint8_t again[FSIMD_MAX_PUBLIC_KEY_SIZE];
  if (fsimd_verifier_init(&verifier, scheme, data, size) != FSIMD_OK) return;
  REQUIRE(fsimd_convert_public_key(&verifier, scheme->framing, again, size) == FSIMD_OK);
  REQUIRE(memcmp(again, data, size) == 0);
}

static void as_secret_key(const fsimd_scheme *scheme, const uint8_t *data, size_t size) {
  static signing_key key;
  static basis secret;
  uint8_t again[FSIMD_MAX_SECRET_KEY_SIZE];
  if (secret_key_load(&key, &secret, scheme, data, size) != FSIMD_OK) return;
  secret_key_encode(again, key.scheme, &secret, key.h_ntt);
  REQUIRE(memcmp(again, data, size) == 0);
}

static void as_signature(const fsimd_scheme *scheme, const uint8_t *data, size_t size) {
  params p;
  int16_t s2[MAX_N];
  if (fsimd_check_signature_encoding(scheme, data, size) != FSIMD_OK || params_check(&p, scheme))
    return;
  const size_t body = size - SIGNATURE_HEAD;
  uint8_t *again = malloc(signature_size(p) - SIGNATURE_HEAD);
  REQUIRE(signature_read_body(s2, p, data + SIGNATURE_HEAD, body));
  REQUIRE(signature_write_body(again, p, s2) == body &&
          memcmp(again, data + SIGNATURE_HEAD, body) == 0);
  free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  const fsimd_scheme scheme = scheme_of(data[0]);
  as_public_key(&scheme, data + 1, size - 1);
  as_secret_key(&scheme, data + 1, size - 1);
  as_signature(&scheme, data + 1, size - 1);
  return 0;
}
