/* The C API's errors and guards, and its use from several threads. Prints each check that fails. */
#include <falcon_simd.h>
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static int failures;
#define CHECK(condition) \
  ((condition) ? (void)0 : (void)(failures++, printf("line %d: %s\n", __LINE__, #condition)))

static const fsimd_scheme plain = {FSIMD_ROUND3, 512, FSIMD_COMPRESSED},
                          draft = {FSIMD_DRAFT_2026_07, 512, FSIMD_PADDED};
static const uint8_t seed[256] = {1}, message[5] = "hello";
static uint8_t public_key[897], secret_key[1345], signature[FSIMD_MAX_SIGNATURE_SIZE];
static size_t size;
static fsimd_keygen_workspace keygen_workspace;
static fsimd_sign_workspace workspace;
static fsimd_signer signer, other_signer;
static fsimd_verifier verifier;
static fsimd_stream stream;

static fsimd_status keygen(const fsimd_scheme *scheme, size_t capacity, size_t seed_size) {
  return fsimd_keygen(scheme, public_key, sizeof public_key, secret_key, capacity, seed, seed_size,
                      &keygen_workspace);
}

static fsimd_status sign(const fsimd_options *options, size_t capacity, size_t entropy_size) {
  size = capacity;
  return fsimd_sign(&signer, signature, &size, message, sizeof message, options, seed, entropy_size,
                    &workspace);
}

static void bad_keys(void) {
  CHECK(keygen(NULL, 1281, 32) == FSIMD_ERROR_NULL);
  CHECK(keygen(&(fsimd_scheme){FSIMD_ROUND3, 256, FSIMD_PADDED}, 1281, 32) == FSIMD_ERROR_SCHEME);
  CHECK(keygen(&(fsimd_scheme){FSIMD_BUFF, 512, FSIMD_CT}, 1281, 32) == FSIMD_ERROR_SCHEME);
  CHECK(keygen(&plain, 1280, 32) == FSIMD_ERROR_BUFFER);
  CHECK(keygen(&plain, 1281, 31) == FSIMD_ERROR_SEED);
  CHECK(keygen(&plain, 1281, 32) == FSIMD_OK);
  CHECK(fsimd_signer_init(&signer, &plain, secret_key, 1281, NULL) == FSIMD_ERROR_NULL);
  CHECK(fsimd_signer_init(&signer, &plain, secret_key, 1281, &workspace) == FSIMD_OK);
  CHECK(fsimd_signer_init(&signer, &plain, public_key, 897, &workspace) == FSIMD_ERROR_KEY_SIZE);
  CHECK(sign(NULL, 752, 32) == FSIMD_ERROR_STATE);
  CHECK(fsimd_verifier_init(&verifier, &plain, secret_key, 897) == FSIMD_ERROR_KEY_HEADER);
  CHECK(fsimd_verify(&verifier, signature, 666, NULL, 0, NULL) == FSIMD_ERROR_STATE);
  CHECK(fsimd_signature_size(NULL) == 0 &&
        strcmp(fsimd_status_text((fsimd_status)99), "unknown status") == 0);
}

static void bad_calls(void) {
  CHECK(fsimd_signer_init(&signer, &plain, secret_key, 1281, &workspace) == FSIMD_OK);
  CHECK(fsimd_verifier_init(&verifier, &plain, public_key, 897) == FSIMD_OK);
  CHECK(sign(NULL, 751, 32) == FSIMD_ERROR_BUFFER);
  CHECK(sign(NULL, 752, 31) == FSIMD_ERROR_SEED);
  CHECK(sign(&(fsimd_options){.context = seed, .context_size = 1}, 752, 32) == FSIMD_ERROR_OPTION);
  CHECK(sign(NULL, 752, 32) == FSIMD_OK);
  CHECK(fsimd_verify(&verifier, signature, size, message, 4, NULL) == FSIMD_INVALID_SIGNATURE);
  CHECK(fsimd_verify(&verifier, signature, size, NULL, 5, NULL) == FSIMD_ERROR_NULL);
  CHECK(fsimd_verify_start(&stream, &verifier, signature, size, NULL) == FSIMD_OK);
  CHECK(fsimd_stream_update(&stream, message, 5) == FSIMD_OK);
  CHECK(fsimd_verify_finish(&stream, &verifier, signature, size) == FSIMD_OK);
  CHECK(fsimd_stream_update(&stream, message, 5) == FSIMD_ERROR_STATE);
  CHECK(fsimd_verify_finish(&stream, &verifier, signature, size) == FSIMD_ERROR_STATE);

  CHECK(keygen(&plain, 1281, 33) == FSIMD_OK);
  CHECK(fsimd_signer_init(&other_signer, &plain, secret_key, 1281, &workspace) == FSIMD_OK);
  CHECK(fsimd_sign_start(&stream, &signer, NULL, seed, 32) == FSIMD_OK);
  size = sizeof signature;
  CHECK(fsimd_sign_finish(&stream, &other_signer, signature, &size, &workspace) ==
        FSIMD_ERROR_STATE);
}

static void bad_options(void) {
  CHECK(keygen(&draft, 1345, 32) == FSIMD_OK);
  CHECK(fsimd_signer_init(&signer, &draft, secret_key, 1345, &workspace) == FSIMD_OK);
  CHECK(sign(&(fsimd_options){.context = seed, .context_size = 256}, 666, 32) ==
        FSIMD_ERROR_CONTEXT_SIZE);
  CHECK(sign(&(fsimd_options){.prehash = FSIMD_SHA256}, 666, 32) == FSIMD_ERROR_DIGEST_SIZE);
  CHECK(sign(&(fsimd_options){.prehash = (fsimd_prehash)4}, 666, 32) == FSIMD_ERROR_OPTION);
  CHECK(sign(&(fsimd_options){.external_mu = true}, 666, 32) == FSIMD_ERROR_DIGEST_SIZE);
  CHECK(sign(&(fsimd_options){.context = seed, .context_size = 255}, 666, 32) == FSIMD_OK);
}

static void rounding_modes(void) {
  const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  for (size_t i = 0; i < 3; i++) {
    fesetround(modes[i]);
    CHECK(sign(NULL, 666, 32) == FSIMD_ERROR_FLOATING_POINT);
    CHECK(keygen(&draft, 1345, 32) == FSIMD_ERROR_FLOATING_POINT);
    CHECK(fsimd_signer_init(&other_signer, &draft, secret_key, 1345, &workspace) ==
          FSIMD_ERROR_FLOATING_POINT);
  }
  fesetround(FE_TONEAREST);
}

/* Gives the workspace back if every signature was the expected one. */
static void *sign_alongside(void *own_workspace) {
  for (int i = 0; i < 500; i++) {
    uint8_t own[666];
    size_t own_size = sizeof own;
    if (fsimd_sign(&signer, own, &own_size, message, sizeof message, NULL, seed, 32,
                   own_workspace) ||
        memcmp(own, signature, sizeof own) != 0)
      return NULL;
  }
  return own_workspace;
}

static void threads(void) {
  static fsimd_sign_workspace workspaces[4];
  pthread_t running[4];
  CHECK(sign(NULL, 666, 32) == FSIMD_OK);
  for (size_t i = 0; i < 4; i++)
    CHECK(pthread_create(&running[i], NULL, sign_alongside, &workspaces[i]) == 0);
  for (size_t i = 0; i < 4; i++) {
    void *result = NULL;
    CHECK(pthread_join(running[i], &result) == 0 && result);
  }
}

int main(void) {
  bad_keys();
  bad_calls();
  bad_options();
  rounding_modes();
  threads();
  printf("%d failures\n", failures);
  return 0;
}
