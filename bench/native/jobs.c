#include "jobs.h"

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

static int sign(void) {
  uint8_t entropy[32];
  bench_random(entropy, sizeof entropy);
  signature_size = sizeof signature;
  return fsimd_sign(&signer, signature, &signature_size, message, sizeof message, NULL, entropy,
                    sizeof entropy, &workspace);
}

static int verify(const uint8_t *data, size_t size) {
  return fsimd_verify(&verifier, signature, signature_size, data, size, NULL);
}

static int sign_once(void) {
  const int failed = prepare_signer() || sign();
  fsimd_wipe(&signer, fsimd_signer_size(&scheme));
  return failed;
}

int bench_select(fsimd_framing framing, unsigned degree) {
  scheme =
      (fsimd_scheme){framing, degree, framing == FSIMD_ROUND3 ? FSIMD_COMPRESSED : FSIMD_PADDED};
  return keygen() || prepare_signer() || prepare_verifier() || sign();
}

static int run_once(job which) {
  if (which == JOB_KEYGEN) return keygen();
  if (which == JOB_SIGN) return sign_once();
  if (which == JOB_SIGN_PREPARED) return sign();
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
