/* Whatever a decoder accepts must encode back to the same bytes: nothing has two encodings. */
#include "input.h"
#include "scheme/sign/secret_key.h"
#include "scheme/common/signature.h"

static void as_public_key(const fsimd_scheme *scheme, const uint8_t *data, size_t size) {
  fsimd_verifier verifier;
  uint8_t again[FSIMD_MAX_PUBLIC_KEY_SIZE];
  if (fsimd_verifier_init(&verifier, scheme, data, size) != FSIMD_OK) return;
  /* Nothing converts to Algorand's framing, whose keys are round 3's. */
  const fsimd_framing target = scheme->framing == FSIMD_ALGORAND ? FSIMD_ROUND3 : scheme->framing;
  REQUIRE(fsimd_convert_public_key(&verifier, target, again, size) == FSIMD_OK);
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
  const size_t head = signature_head_size(p), body = size - head;
  uint8_t *again = malloc(signature_size(p) - head);
  REQUIRE(signature_read_body(s2, p, data + head, body));
  REQUIRE(signature_write_body(again, p, s2) == body && memcmp(again, data + head, body) == 0);
  free(again);
}

/* Exactly the well-formed signatures convert, and to one with the same version and s2. */
static void as_convertible(const uint8_t *data, size_t size) {
  const fsimd_scheme compressed = {FSIMD_ALGORAND, 1024, FSIMD_COMPRESSED};
  uint8_t ct[FSIMD_ALGORAND_CT_SIZE];
  const fsimd_status status = fsimd_algorand_to_ct(ct, sizeof ct, data, size);
  REQUIRE(status == fsimd_check_signature_encoding(&compressed, data, size));
  if (status != FSIMD_OK) return;
  int16_t before[MAX_N], after[MAX_N];
  REQUIRE(signature_read_body(before, (params){FSIMD_ALGORAND, 10, FSIMD_COMPRESSED}, data + 2,
                              size - 2));
  REQUIRE(
      signature_read_body(after, (params){FSIMD_ALGORAND, 10, FSIMD_CT}, ct + 2, sizeof ct - 2));
  REQUIRE(ct[1] == data[1] && memcmp(before, after, sizeof before) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  const fsimd_scheme scheme = scheme_of(data[0]);
  as_public_key(&scheme, data + 1, size - 1);
  as_secret_key(&scheme, data + 1, size - 1);
  as_signature(&scheme, data + 1, size - 1);
  as_convertible(data + 1, size - 1);
  return 0;
}
