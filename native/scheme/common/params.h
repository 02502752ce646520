/* A checked scheme, and the numbers that follow from it. */
#pragma once

#include "scheme/common/framing.h"

typedef struct {
  uint8_t framing_id, logn, format;
} params;

/* Marks at the head of the caller's objects, so that a wiped or wrong one is refused. */
enum {
  TAG_SIGNER = 0x53,
  TAG_VERIFIER = 0x56,
  TAG_SIGNING = 0x73,
  TAG_VERIFYING = 0x76,
  TAG_DETERMINISTIC = 0x64
};

static inline fsimd_status params_check(params *out, const fsimd_scheme *scheme) {
  if (!scheme) return FSIMD_ERROR_NULL;
  if ((unsigned)scheme->framing >= FRAMING_COUNT || (unsigned)scheme->format > FSIMD_CT ||
      (scheme->degree != 512 && scheme->degree != MAX_N)) {
    return FSIMD_ERROR_SCHEME;
  }
  const framing *rules = framing_by_id(scheme->framing);
  if (!(rules->formats >> scheme->format & 1) || scheme->degree >> rules->least_logn == 0)
    return FSIMD_ERROR_SCHEME;
  *out =
      (params){(uint8_t)scheme->framing, scheme->degree == 512 ? 9 : 10, (uint8_t)scheme->format};
  return FSIMD_OK;
}

/* The same degree in another framing, for encoding a key. Any format of that framing will do. */
static inline fsimd_status params_for_key(params *out, params from, fsimd_framing target) {
  if ((unsigned)target >= FRAMING_COUNT) return FSIMD_ERROR_SCHEME;
  const fsimd_format format = (fsimd_format)__builtin_ctz(framing_by_id(target)->formats);
  return params_check(out, &(fsimd_scheme){target, 1U << from.logn, format});
}

INLINE const framing *framing_of(params p) { return framing_by_id(p.framing_id); }
INLINE bool is_512(params p) { return MAX_N == 512 || p.logn == 9; }
INLINE unsigned logn_of(params p) { return is_512(p) ? 9 : 10; }
INLINE size_t degree_of(params p) { return is_512(p) ? 512 : 1024; }

/* The greatest squared norm of a signature. */
INLINE uint32_t norm_bound(params p) { return is_512(p) ? 34034726 : 70265242; }
/* The width of a coefficient of f or g. */
INLINE unsigned small_bits(params p) { return is_512(p) ? 6 : 5; }

INLINE size_t public_key_size(params p) { return 1 + degree_of(p) * 14 / 8; }

INLINE size_t secret_key_size(params p) {
  return 1 + degree_of(p) * (2 * small_bits(p) + 8) / 8 +
         (framing_of(p)->stores_key_hash ? KEY_HASH_SIZE : 0);
}

/* A signature's header byte, and its nonce or the version of its salt. */
INLINE size_t signature_head_size(params p) {
  return framing_of(p)->fixed_salt ? 2 : 1 + NONCE_SIZE;
}

/* The room for s2. Within the norm bound, no compressed one passes 705 or 1413 bytes. */
INLINE size_t signature_body_size(params p) {
  if (p.format == FSIMD_PADDED) return is_512(p) ? 625 : 1239;
  if (p.format == FSIMD_CT) return is_512(p) ? 768 : 1536;
  return is_512(p) ? 711 : 1421;
}

INLINE size_t signature_size(params p) { return signature_head_size(p) + signature_body_size(p); }
