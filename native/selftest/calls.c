/* Whole calls: keys, signatures and verdicts. Every key here is a public test key. */
#include <string.h>

#include "selftest/known_answers.h"
#include "selftest/selftest.h"

static uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
static fsimd_verifier verifier;
static union {
  fsimd_keygen_workspace keygen;
  fsimd_sign_workspace sign;
  fsimd_low_memory_workspace low_memory;
  fsimd_batch_workspace batch;
} workspace;

typedef struct {
  uint8_t bytes[64];
  size_t size;
} input;

static input from_hex(const char *text) {
  input result = {.size = strlen(text) / 2};
  for (size_t i = 0; i < 2 * result.size; i++) {
    const int digit = text[i] <= '9' ? text[i] - '0' : text[i] - 'a' + 10;
    result.bytes[i / 2] = (uint8_t)(result.bytes[i / 2] << 4 | digit);
  }
  return result;
}

static void expect_bytes(const uint8_t *bytes, size_t size, const char *answer, const char *name) {
  digest sum = digest_start();
  digest_bytes(&sum, bytes, size);
  expect_digest(&sum, answer, name);
}

static bool make_keys(const calls *library, const fsimd_scheme *scheme, input seed,
                      const char *name) {
  return expect_success(
             library->keygen(scheme, public_key, sizeof public_key, secret_key, sizeof secret_key,
                             seed.bytes, seed.size, &workspace.keygen),
             name) &&
         expect_success(
             library->verifier_init(&verifier, scheme, public_key, fsimd_public_key_size(scheme)),
             name);
}

static void test_key(const calls *library, const known_key *known) {
  const fsimd_scheme scheme = {FSIMD_ROUND3, known->degree, FSIMD_COMPRESSED};
  if (!make_keys(library, &scheme, from_hex(known->seed), known->name)) return;
  expect_bytes(public_key, fsimd_public_key_size(&scheme), known->public_key, known->name);
  expect_bytes(secret_key, fsimd_secret_key_size(&scheme), known->secret_key, known->name);
}

/* A signature is valid, alone and in a batch, and is not for a shorter message. */
static void test_verdicts(const calls *library, const fsimd_scheme *scheme,
                          const uint8_t *signature, size_t size, input message, const char *name) {
  enum { ITEMS = 5, FORGED = 2 };
  fsimd_batch_item items[ITEMS];
  fsimd_status verdicts[ITEMS] = {0};
  for (size_t i = 0; i < ITEMS; i++)
    items[i] = (fsimd_batch_item){
        &verifier, NULL, 0, signature, size, message.bytes, message.size - (i == FORGED)};
  bool right = library->verify_many(scheme, verdicts, items, ITEMS, NULL, &workspace.batch) ==
               FSIMD_INVALID_SIGNATURE;
  for (size_t i = 0; i < ITEMS; i++) {
    const fsimd_status wanted = i == FORGED ? FSIMD_INVALID_SIGNATURE : FSIMD_OK;
    right = right && verdicts[i] == wanted &&
            library->verify(&verifier, signature, size, message.bytes, items[i].message_size,
                            NULL) == wanted;
  }
  expect(right, name, "a verdict is wrong");
}

static void test_algorand(const calls *library, const known_signature *known) {
  static fsimd_algorand_signer signer;
  const fsimd_scheme scheme = {FSIMD_ALGORAND, 1024, FSIMD_COMPRESSED};
  const input message = from_hex(known->message);
  uint8_t signature[FSIMD_ALGORAND_SIGNATURE_SIZE];
  size_t size = sizeof signature;
  if (!make_keys(library, &scheme, from_hex(known->seed), known->name) ||
      !expect_success(library->algorand_signer_init(
                          &signer, secret_key, fsimd_secret_key_size(&scheme), &workspace.sign),
                      known->name) ||
      !expect_success(library->algorand_sign(&signer, signature, &size, message.bytes, message.size,
                                             &workspace.sign),
                      known->name))
    return;
  expect_bytes(signature, size, known->signature, known->name);
  test_verdicts(library, &scheme, signature, size, message, known->name);
}

/* Our samplers' signatures have no other source. With a seed and entropy of 32 zeros, each answer
 * covers the signatures on the two bytes (i, 0), for i below SIGNATURES. */
enum { SIGNATURES = 8 };

static const struct series {
  const char *name;
  fsimd_scheme scheme;
  fsimd_sampler sampler;
  const char *answer;
} all_series[] = {
    {"512, compressed, sampler 1",
     {FSIMD_ROUND3, 512, FSIMD_COMPRESSED},
     FSIMD_SAMPLER_1,
     "cef08b39588e439ad4062607fcfa2d63ef964252fb33bcdde972e14bef08ba03"},
    {"512, padded, sampler 2",
     {FSIMD_ROUND3, 512, FSIMD_PADDED},
     FSIMD_SAMPLER_2,
     "0e9928a4f0d548071778f056da2c56ee36de74f79771f26aa7f22219d5988b0f"},
    {"512, BUFF",
     {FSIMD_BUFF, 512, FSIMD_PADDED},
     FSIMD_SAMPLER_1,
     "0ba8123c2ffb4ff93082a467af1baa862f320c2b6bbc33b3b7be97b35a5cf4ac"},
    {"512, the draft",
     {FSIMD_DRAFT_2026_07, 512, FSIMD_PADDED},
     FSIMD_SAMPLER_1,
     "1263f538f50cbbd16ba7144a4ab2552fb2589bb61c92cec88147f17c68f8ce44"},
    {"1024, CT, sampler 1",
     {FSIMD_ROUND3, 1024, FSIMD_CT},
     FSIMD_SAMPLER_1,
     "5c9579bdc053a0cba1f20d48c831ed96a86a1c24dc7e518639aa77d8dc4a59fb"},
    {"1024, compressed, sampler 2",
     {FSIMD_ROUND3, 1024, FSIMD_COMPRESSED},
     FSIMD_SAMPLER_2,
     "4c7def7844cc69dff14f65a2a8938e4a0ae1bd8832d866599f94274e610df842"},
};

static void test_series(const calls *library, const struct series *series) {
  static fsimd_signer signer;
  const fsimd_scheme *scheme = &series->scheme;
  const char *name = series->name;
  const input zeros = {.size = 32};
  const size_t key_size = fsimd_secret_key_size(scheme);
  if (!make_keys(library, scheme, zeros, name) ||
      !expect_success(library->signer_init(&signer, scheme, secret_key, key_size, &workspace.sign),
                      name))
    return;
  digest sum = digest_start();
  for (size_t i = 0; i < SIGNATURES; i++) {
    const input message = {{(uint8_t)i}, 2};
    uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE];
    size_t size = sizeof signature;
    /* Both ways of signing give the same bytes, so they take turns. */
    const fsimd_status status =
        i % 2 ? library->sign_low_memory(series->sampler, scheme, secret_key, key_size, signature,
                                         &size, message.bytes, message.size, NULL, zeros.bytes,
                                         zeros.size, &workspace.low_memory)
              : library->sign(series->sampler, &signer, signature, &size, message.bytes,
                              message.size, NULL, zeros.bytes, zeros.size, &workspace.sign);
    if (!expect_success(status, name)) return;
    digest_bytes(&sum, signature, size);
    test_verdicts(library, scheme, signature, size, message, name);
  }
  expect_digest(&sum, series->answer, name);
}

void test_calls(const calls *library) {
  for (size_t i = 0; i < KNOWN_KEYS; i++)
    if (known_keys[i].degree <= MAX_N) test_key(library, &known_keys[i]);
  for (size_t i = 0; i < sizeof all_series / sizeof *all_series; i++)
    if (all_series[i].scheme.degree <= MAX_N) test_series(library, &all_series[i]);
  for (size_t i = 0; MAX_N == 1024 && i < KNOWN_SIGNATURES; i++)
    test_algorand(library, &known_signatures[i]);
}
