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

typedef struct {
  uint8_t bytes[FSIMD_MAX_SIGNATURE_SIZE];
  size_t size;
} signature;

static fsimd_sign_workspace workspace;

/* The message is also the entropy, and its last byte picks the sampler. */
static bool sign_both_ways(signature out[2], uint8_t *public_key, const fsimd_scheme *scheme,
                           const uint8_t *key, const uint8_t *data, size_t size) {
  static fsimd_signer signer;
  static fsimd_low_memory_workspace small_workspace;
  const size_t key_size = fsimd_secret_key_size(scheme);
  const fsimd_sampler sampler =
      scheme->framing == FSIMD_ROUND3 && data[size - 1] % 2 ? FSIMD_SAMPLER_2 : FSIMD_SAMPLER_1;
  const fsimd_status status = fsimd_signer_init(&signer, scheme, key, key_size, &workspace);
  REQUIRE(fsimd_sign_low_memory_with(sampler, scheme, key, key_size, out[1].bytes, &out[1].size,
                                     data, size, NULL, data, 32, &small_workspace) == status);
  if (status != FSIMD_OK) return false;
  REQUIRE(fsimd_sign_with(sampler, &signer, out[0].bytes, &out[0].size, data, size, NULL, data, 32,
                          &workspace) == FSIMD_OK);
  REQUIRE(fsimd_signer_public_key(&signer, public_key, FSIMD_MAX_PUBLIC_KEY_SIZE) == FSIMD_OK);
  return true;
}

/* At once, and in two pieces that the message's last byte divides. */
static bool sign_for_algorand(signature out[2], uint8_t *public_key, const fsimd_scheme *scheme,
                              const uint8_t *key, const uint8_t *data, size_t size) {
  static fsimd_algorand_signer signer;
  fsimd_algorand_stream stream;
  const size_t cut = data[size - 1];
  if (fsimd_algorand_signer_init(&signer, key, fsimd_secret_key_size(scheme), &workspace))
    return false;
  REQUIRE(!fsimd_algorand_sign(&signer, out[0].bytes, &out[0].size, data, size, &workspace));
  REQUIRE(!fsimd_algorand_sign_start(&stream, &signer));
  REQUIRE(!fsimd_algorand_sign_update(&stream, data, cut));
  REQUIRE(!fsimd_algorand_sign_update(&stream, data + cut, size - cut));
  REQUIRE(!fsimd_algorand_sign_finish(&stream, &signer, out[1].bytes, &out[1].size, &workspace));
  REQUIRE(!fsimd_algorand_public_key(&signer, public_key, FSIMD_MAX_PUBLIC_KEY_SIZE));
  for (signature *one = out; one < out + 2 && scheme->format == FSIMD_CT; one++) {
    REQUIRE(!fsimd_algorand_to_ct(one->bytes, sizeof one->bytes, one->bytes, one->size));
    one->size = FSIMD_ALGORAND_CT_SIZE;
  }
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  const fsimd_scheme scheme = scheme_of(data[0]);
  const size_t key_size = fsimd_secret_key_size(&scheme);
  if (size <= key_size) return 0;
  uint8_t *key = exact_copy(data + 1, key_size), public_key[FSIMD_MAX_PUBLIC_KEY_SIZE];
  shift_solution(key, &scheme, data + 1 + key_size, size - 1 - key_size);

  signature made[2] = {{.size = FSIMD_MAX_SIGNATURE_SIZE}, {.size = FSIMD_MAX_SIGNATURE_SIZE}};
  const bool signs = (scheme.framing == FSIMD_ALGORAND ? sign_for_algorand : sign_both_ways)(
      made, public_key, &scheme, key, data, size);
  free(key);
  if (!signs) return 0;
  fsimd_verifier verifier;
  REQUIRE(made[0].size == made[1].size && memcmp(made[0].bytes, made[1].bytes, made[0].size) == 0);
  REQUIRE(fsimd_verifier_init(&verifier, &scheme, public_key, fsimd_public_key_size(&scheme)) ==
          FSIMD_OK);
  REQUIRE(fsimd_verify(&verifier, made[0].bytes, made[0].size, data, size, NULL) == FSIMD_OK);
  return 0;
}
