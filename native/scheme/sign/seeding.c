#include "scheme/sign/seeding.h"

#include "core/secret.h"

enum { FOR_NONCE, FOR_SEED, POINT_DIGEST_LANES = 8 };

void derive_master(uint8_t master[MASTER_SIZE], const signing_key *key, uint8_t sampler_version,
                   const uint8_t *entropy, size_t size) {
  uint8_t head[24] = "falcon-simd";
  head[12] = sampler_version;
  head[13] = key->scheme.framing_id;
  head[14] = key->scheme.logn;
  head[15] = key->scheme.format;
  store_le64(head + 16, size);
  shake state;
  shake_start(&state);
  shake_absorb(&state, head, sizeof head);
  shake_absorb(&state, key->digest, KEY_DIGEST_SIZE);
  shake_absorb(&state, entropy, size);
  shake_digest(&state, master, MASTER_SIZE);
}

static void start_from_master(shake *state, const uint8_t *master, uint8_t purpose, uint8_t index) {
  const uint8_t label[8] = {purpose, index};
  shake_start(state);
  shake_absorb(state, master, MASTER_SIZE);
  shake_absorb(state, label, sizeof label);
}

void derive_nonce(uint8_t nonce[NONCE_SIZE], const uint8_t master[MASTER_SIZE], uint8_t index) {
  shake state;
  start_from_master(&state, master, FOR_NONCE, index);
  shake_digest(&state, nonce, NONCE_SIZE);
  declassify_bytes(nonce, NONCE_SIZE, "the nonce is part of the signature");
}

void derive_sampler_seed(uint8_t seed[SAMPLER_SEED_SIZE], const uint8_t master[MASTER_SIZE],
                         uint8_t attempt, const shake *point_hash) {
  uint8_t digest[8 * POINT_DIGEST_LANES];
  for (size_t i = 0; i < POINT_DIGEST_LANES; i++) store_le64(digest + 8 * i, point_hash->lanes[i]);
  shake state;
  start_from_master(&state, master, FOR_SEED, attempt);
  shake_absorb(&state, digest, sizeof digest);
  shake_digest(&state, seed, SAMPLER_SEED_SIZE);
}
