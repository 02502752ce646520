/* Hedged seeding: nonces and sampler seeds from the key, the entropy and the message.
 * docs/sampler.md gives the byte layouts. */
#pragma once

#include "kernels/queue.h"
#include "scheme/sign/secret_key.h"
#include "kernels/shake.h"

#define derive_master OWN(derive_master)
#define derive_nonce OWN(derive_nonce)
#define derive_sampler_seed OWN(derive_sampler_seed)

enum { MASTER_SIZE = 48 };

/* The version is hashed in. Any change to the streams, the exponential or the operation order needs
 * a new one: the nonces then change too, so that no point is ever signed in two ways. */
void derive_master(uint8_t master[MASTER_SIZE], const signing_key *key, uint8_t sampler_version,
                   const uint8_t *entropy, size_t size);
void derive_nonce(uint8_t nonce[NONCE_SIZE], const uint8_t master[MASTER_SIZE], uint8_t index);

/* `point_hash` is the finished, unread state that gives the point. */
void derive_sampler_seed(uint8_t seed[SAMPLER_SEED_SIZE], const uint8_t master[MASTER_SIZE],
                         uint8_t attempt, const shake *point_hash);
