/* The C API's errors and guards, and its use from several threads. */
#include <falcon_simd.h>
#include <fenv.h>
#include <pthread.h>
#include <string.h>

#include "check.h"

static const fsimd_scheme plain = {FSIMD_ROUND3, 512, FSIMD_COMPRESSED},
                          draft = {FSIMD_DRAFT_2026_07, 512, FSIMD_PADDED};
static const uint8_t seed[256] = {1}, message[5] = "hello";
static uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE],
    signature[FSIMD_MAX_SIGNATURE_SIZE];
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

static void prepare(const fsimd_scheme *scheme, size_t seed_size) {
  CHECK(keygen(scheme, sizeof secret_key, seed_size) == FSIMD_OK);
  CHECK(fsimd_signer_init(&signer, scheme, secret_key, fsimd_secret_key_size(scheme), &workspace) ==
        FSIMD_OK);
  CHECK(fsimd_verifier_init(&verifier, scheme, public_key, fsimd_public_key_size(scheme)) ==
        FSIMD_OK);
}

static void start_verifying(const fsimd_verifier *key) {
  CHECK(fsimd_verify_start(&stream, key, signature, size, NULL) == FSIMD_OK);
  CHECK(fsimd_stream_update(&stream, message, sizeof message) == FSIMD_OK);
}

/* The signature is good for the message, so a stream that went on would give FSIMD_OK. */
static void broken_streams(void) {
  prepare(&plain, 33);
  const fsimd_verifier other = verifier;
  prepare(&plain, 32);
  const fsimd_verifier copy = verifier;
  CHECK(sign(NULL, 752, 32) == FSIMD_OK);
  start_verifying(&verifier);
  CHECK(fsimd_verify_finish(&stream, &copy, signature, size) == FSIMD_OK);
  start_verifying(&other);
  CHECK(fsimd_verify_finish(&stream, &verifier, signature, size) == FSIMD_ERROR_STATE);
  start_verifying(&verifier);
  CHECK(fsimd_verify_finish(&stream, &other, signature, size) == FSIMD_ERROR_STATE);

  start_verifying(&verifier);
  CHECK(fsimd_stream_update(&stream, NULL, 1) == FSIMD_ERROR_NULL);
  CHECK(fsimd_verify_finish(&stream, &verifier, signature, size) == FSIMD_ERROR_STATE);
  CHECK(fsimd_sign_start(&stream, &signer, NULL, seed, 32) == FSIMD_OK);
  CHECK(fsimd_stream_update(&stream, NULL, 1) == FSIMD_ERROR_NULL);
  CHECK(fsimd_stream_update(&stream, message, sizeof message) == FSIMD_ERROR_STATE);
  size = sizeof signature;
  CHECK(fsimd_sign_finish(&stream, &signer, signature, &size, &workspace) == FSIMD_ERROR_STATE);
}

static void seal_overhead(void) {
  size_t longest = 0;
  for (fsimd_format format = FSIMD_COMPRESSED; format <= FSIMD_CT; format++) {
    uint8_t sealed[sizeof message + FSIMD_MAX_SEAL_OVERHEAD];
    const uint8_t *opened = NULL;
    size_t sealed_size = sizeof sealed, opened_size = 0;
    prepare(&(fsimd_scheme){FSIMD_ROUND3, 1024, format}, 32);
    CHECK(fsimd_seal(&signer, sealed, &sealed_size, message, sizeof message, seed, 32,
                     &workspace) == FSIMD_OK);
    CHECK(fsimd_open(&verifier, &opened, &opened_size, sealed, sealed_size) == FSIMD_OK &&
          opened_size == sizeof message && memcmp(opened, message, sizeof message) == 0);
    if (sealed_size > longest) longest = sealed_size;
  }
  CHECK(longest == sizeof message + FSIMD_MAX_SEAL_OVERHEAD);
}

static void batches(void) {
  enum { ITEMS = 9 };
  static fsimd_batch_workspace batch;
  fsimd_batch_item items[ITEMS];
  fsimd_status verdicts[ITEMS];
  prepare(&draft, 32);
  const fsimd_verifier of_draft = verifier;
  prepare(&plain, 32);
  CHECK(sign(NULL, 752, 32) == FSIMD_OK);
  for (size_t i = 0; i < ITEMS; i++)
    items[i] = (fsimd_batch_item){
        i % 2 ? &verifier : NULL, public_key, 897, signature, size, message, sizeof message};
  CHECK(fsimd_verify_many(&plain, verdicts, items, ITEMS, NULL, &batch) == FSIMD_OK);
  CHECK(fsimd_verify_many(&plain, NULL, NULL, 0, NULL, &batch) == FSIMD_OK);
  CHECK(fsimd_verify_many(&plain, NULL, items, ITEMS, NULL, &batch) == FSIMD_ERROR_NULL);
  CHECK(fsimd_verify_many(&plain, verdicts, items, ITEMS, NULL, NULL) == FSIMD_ERROR_NULL);

  fsimd_status wanted[ITEMS] = {FSIMD_OK};
  items[2].public_key_size--, wanted[2] = FSIMD_ERROR_KEY_SIZE;
  items[3].verifier = &of_draft, wanted[3] = FSIMD_ERROR_STATE;
  items[4].message_size--, wanted[4] = FSIMD_INVALID_SIGNATURE;
  items[6].message = NULL, wanted[6] = FSIMD_ERROR_NULL;
  items[8].signature_size--, wanted[8] = FSIMD_INVALID_SIGNATURE;
  CHECK(fsimd_verify_many(&plain, verdicts, items, ITEMS, NULL, &batch) == FSIMD_ERROR_KEY_SIZE);
  for (size_t i = 0; i < ITEMS; i++) CHECK(verdicts[i] == wanted[i]);
}

static fsimd_algorand_signer algorand_signer;

static fsimd_status sign_for_algorand(void) {
  size = sizeof signature;
  return fsimd_algorand_sign(&algorand_signer, signature, &size, message, sizeof message,
                             &workspace);
}

static void conversion_to_algorand(void) {
  uint8_t new_public[1793], new_secret[2305];
  prepare(&plain, 32);
  CHECK(fsimd_convert_public_key(&verifier, FSIMD_ALGORAND, new_public, sizeof new_public) ==
        FSIMD_ERROR_SCHEME);
  CHECK(fsimd_convert_secret_key(&signer, FSIMD_ALGORAND, new_secret, sizeof new_secret,
                                 &workspace) == FSIMD_ERROR_SCHEME);

  prepare(&(fsimd_scheme){FSIMD_DRAFT_2026_07, 1024, FSIMD_PADDED}, 32);
  CHECK(fsimd_convert_public_key(&verifier, FSIMD_ALGORAND, new_public, sizeof new_public) ==
        FSIMD_OK);
  CHECK(fsimd_convert_secret_key(&signer, FSIMD_ALGORAND, new_secret, sizeof new_secret,
                                 &workspace) == FSIMD_OK);
  CHECK(fsimd_algorand_signer_init(&algorand_signer, new_secret, sizeof new_secret, &workspace) ==
        FSIMD_OK);
  CHECK(sign_for_algorand() == FSIMD_OK);
  for (fsimd_format format = FSIMD_COMPRESSED; format <= FSIMD_CT; format += FSIMD_CT) {
    if (format == FSIMD_CT) {
      CHECK(fsimd_algorand_to_ct(signature, sizeof signature, signature, size) == FSIMD_OK);
      size = FSIMD_ALGORAND_CT_SIZE;
    }
    CHECK(fsimd_verifier_init(&verifier, &(fsimd_scheme){FSIMD_ALGORAND, 1024, format}, new_public,
                              sizeof new_public) == FSIMD_OK);
    CHECK(fsimd_verify(&verifier, signature, size, message, sizeof message, NULL) == FSIMD_OK);
  }
}

/* A second signature on one message would give the key away. So a flipped bit must be refused,
 * unless it lies in the spare bytes at the end, which nothing reads. */
static void damaged_algorand_key(void) {
  enum { HEAD = 64, STRIDE = 61, SPARE = 256, END = sizeof algorand_signer };
  uint8_t sound[sizeof signature];
  CHECK(sign_for_algorand() == FSIMD_OK);
  const size_t sound_size = size;
  memcpy(sound, signature, sizeof sound);
  for (size_t at = 0; at < END; at += at < HEAD || at + 2 * SPARE > END ? 1 : STRIDE) {
    algorand_signer.bytes[at] ^= 1 << at % 8;
    const fsimd_status status = sign_for_algorand();
    algorand_signer.bytes[at] ^= 1 << at % 8;
    CHECK(memcmp(signature, sound, sizeof sound) == 0);
    CHECK(status == FSIMD_ERROR_DAMAGED || (at < HEAD && status == FSIMD_ERROR_STATE) ||
          (at + SPARE >= END && status == FSIMD_OK && size == sound_size));
  }
  CHECK(sign_for_algorand() == FSIMD_OK && memcmp(signature, sound, sizeof sound) == 0);
}

int main(void) {
  bad_keys();
  bad_calls();
  bad_options();
  rounding_modes();
  threads();
  broken_streams();
  seal_overhead();
  batches();
  conversion_to_algorand();
  damaged_algorand_key();
  return exit_status();
}
