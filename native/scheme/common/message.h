/* Hashing a message as its framing asks, for signing and for verification. */
#pragma once

#include "scheme/common/params.h"
#include "kernels/hash_to_point.h"

#define message_finish OWN(message_finish)
#define message_rehash OWN(message_rehash)
#define message_start OWN(message_start)
#define message_update OWN(message_update)

/* The head of every fsimd_stream. */
typedef struct {
  uint8_t tag;
  params scheme;
  bool external_mu, any_format;
  uint8_t digest_size; /* the exact length that the message must have, or 0 for any */
  uint8_t seen;        /* bytes so far, up to 255 */
  uint8_t nonce[NONCE_SIZE];
  shake hash;
} message_hash;

/* Checks the options and absorbs what goes before the message. Leaves the tag to the caller. */
fsimd_status message_start(message_hash *message, params p, const uint8_t key_hash[KEY_HASH_SIZE],
                           const uint8_t nonce[NONCE_SIZE], const fsimd_options *options);
fsimd_status message_update(message_hash *message, const uint8_t *data, size_t size);

/* Leaves `hash` ready for hash-to-point, and gives mu if the framing has one. */
fsimd_status message_finish(message_hash *message, uint8_t mu[MU_SIZE]);

/* In a framing with mu: makes `hash` ready again after a change of `nonce`. */
void message_rehash(message_hash *message, const uint8_t mu[MU_SIZE]);

/* The point c that a finished hash stands for. This spends the hash. */
INLINE void point_of(int16_t *point, shake *hash, params p) {
  if (p.format == FSIMD_CT) {
    hash_to_point_fixed_time(point, degree_of(p), hash, framing_of(p)->low_bit_first);
  } else {
    hash_to_point(point, degree_of(p), hash, framing_of(p)->low_bit_first);
  }
}
