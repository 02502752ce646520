#include "jobs.h"

#include "core/bytes.h"
#include "kernels/base_sampler.h"

static fsimd_scheme scheme;
static CACHE_ALIGNED fsimd_signer signer;
static fsimd_verifier verifier;
static fsimd_sign_workspace workspace;
static fsimd_keygen_workspace keygen_workspace;
static uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
static uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE], message[59], megabyte[1000000];
static size_t signature_size;
static keccak_x4 states;
static candidate candidates[BLOCK_CANDIDATES];

static int keygen(void) {
  uint8_t seed[48];
  bench_random(seed, sizeof seed);
  return fsimd_keygen(&scheme, public_key, sizeof public_key, secret_key, sizeof secret_key, seed,
                      sizeof seed, &keygen_workspace);
}

static int prepare_signer(void) {
  return fsimd_signer_init(&signer, &scheme, secret_key, fsimd_secret_key_size(&scheme),
                           &workspace);
}

static int prepare_verifier(void) {
  return fsimd_verifier_init(&verifier, &scheme, public_key, fsimd_public_key_size(&scheme));
}

static int sign(fsimd_sampler sampler) {
  uint8_t entropy[32];
  bench_random(entropy, sizeof entropy);
  signature_size = sizeof signature;
  return fsimd_sign_with(sampler, &signer, signature, &signature_size, message, sizeof message,
                         NULL, entropy, sizeof entropy, &workspace);
}

static int verify(const uint8_t *data, size_t size) {
  return fsimd_verify(&verifier, signature, signature_size, data, size, NULL);
}

static int sign_once(fsimd_sampler sampler) {
  const int failed = prepare_signer() || sign(sampler);
  fsimd_wipe(&signer, fsimd_signer_size(&scheme));
  return failed;
}

int bench_select(fsimd_framing framing, unsigned degree) {
  scheme =
      (fsimd_scheme){framing, degree, framing == FSIMD_ROUND3 ? FSIMD_COMPRESSED : FSIMD_PADDED};
  return keygen() || prepare_signer() || prepare_verifier() || sign(FSIMD_SAMPLER_1);
}

enum { BATCH = 256 };
static fsimd_batch_item items[BATCH];

/* The first call for a scheme makes the keys. That call falls in the warm-up. */
static int fill_batch(void) {
  static uint8_t keys[BATCH][sizeof public_key], signatures[BATCH][sizeof signature];
  static fsimd_scheme filled;
  if (filled.degree == scheme.degree && filled.framing == scheme.framing) return 0;
  filled = scheme;
  for (size_t i = 0; i < BATCH; i++) {
    if (keygen() || sign_once(FSIMD_SAMPLER_1)) return 1;
    copy_bytes(keys[i], public_key, sizeof public_key);
    copy_bytes(signatures[i], signature, signature_size);
    items[i] = (fsimd_batch_item){NULL,          keys[i],        fsimd_public_key_size(&scheme),
                                  signatures[i], signature_size, message,
                                  sizeof message};
  }
  return 0;
}

static int verify_loop(void) {
  for (const fsimd_batch_item *item = items; item < items + BATCH; item++) {
    if (fsimd_verifier_init(&verifier, &scheme, item->public_key, item->public_key_size) ||
        fsimd_verify(&verifier, item->signature, item->signature_size, item->message,
                     item->message_size, NULL))
      return 1;
  }
  return 0;
}

static int verify_many(void) {
  static fsimd_batch_workspace batch_workspace;
  fsimd_status verdicts[BATCH];
  return fsimd_verify_many(&scheme, verdicts, items, BATCH, NULL, &batch_workspace);
}

static int run_once(job which) {
  if (which == JOB_KEYGEN) return keygen();
  if (which == JOB_SIGN) return sign_once(FSIMD_SAMPLER_1);
  if (which == JOB_SIGN_PREPARED) return sign(FSIMD_SAMPLER_1);
  if (which == JOB_SIGN_2) return sign_once(FSIMD_SAMPLER_2);
  if (which == JOB_SIGN_PREPARED_2) return sign(FSIMD_SAMPLER_2);
  if (which == JOB_VERIFY_LOOP) return fill_batch() || verify_loop();
  if (which == JOB_VERIFY_MANY) return fill_batch() || verify_many();
  if (which == JOB_VERIFY) return prepare_verifier() || verify(message, sizeof message);
  if (which == JOB_VERIFY_PREPARED) return verify(message, sizeof message);
  if (which == JOB_HASH_MEGABYTE)
    return verify(megabyte, sizeof megabyte) != FSIMD_INVALID_SIGNATURE;
  if (which == JOB_KECCAK) keccak_permute((uint64_t *)&states);
  if (which == JOB_KECCAK_X4 || which == JOB_BASE_SAMPLER_SOURCE) keccak_permute_x4(&states);
  if (which >= JOB_BASE_SAMPLER) base_sample_block(candidates, &states);
  __asm__ volatile("" : : "r"(candidates) : "memory");
  return 0;
}

int bench_run(job which, unsigned count) {
  int failed = 0;
  for (unsigned i = 0; i < count; i++) failed |= run_once(which);
  return failed;
}
