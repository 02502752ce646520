/* What sets one framing apart. Code reads these fields, and never tests a framing's number. */
#pragma once

#include "core/base.h"

enum { NONCE_SIZE = 40, KEY_HASH_SIZE = 64, MU_SIZE = 64 };
enum { ALL_FORMATS = 1 << FSIMD_COMPRESSED | 1 << FSIMD_PADDED | 1 << FSIMD_CT };

typedef struct {
  bool low_bit_first;     /* in every encoding, and little-endian words in hash-to-point */
  bool public_key_is_ntt; /* the encoded values are h's transform */
  bool binds_key;         /* the message follows the public key's hash and a context */
  bool hashes_mu;         /* the framed message is hashed to mu before it meets the nonce */
  bool stores_key_hash;   /* the secret key ends with the public key's hash */
  uint8_t formats;        /* bit i is set if it has the fsimd_format i */
  uint8_t least_logn;
  bool fixed_salt; /* a version byte stands for the nonce, and only scheme/algorand signs */
  bool has_attached_form;
  bool has_sampler_2;         /* the other framings draw from SHAKE256 in their own code too */
  bool new_nonce_on_retry;    /* needs hashes_mu, since a stream is read once */
  int16_t s1_limit, s2_limit; /* inclusive, on each coefficient */
  uint8_t keygen_domain_size; /* 0, or this text and the degree go before the seed */
  char keygen_domain[32];
  double gamma_limit; /* key generation's bound on the orthogonalised squared norm */
} framing;

/* The small verify-only modules have the table's first row alone. */
#ifdef FSIMD_ROUND3_ONLY
enum { FRAMING_COUNT = 1 };
#else
enum { FRAMING_COUNT = 4 };
#endif

/* By fsimd_framing. */
extern const framing fsimd_framings[FRAMING_COUNT];

/* With a single framing, link-time optimisation folds its fields into the code. */
INLINE const framing *framing_by_id(unsigned id) {
  return &fsimd_framings[FRAMING_COUNT == 1 ? 0 : id];
}
