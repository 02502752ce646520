#include "scheme/sign/secret_key.h"

#include "core/secret.h"
#include "kernels/ntt.h"
#include "scheme/common/fields.h"
#include "scheme/common/public_key.h"
#include "kernels/shake.h"
#include "kernels/shortness.h"

enum { LARGE_BITS = 8, LARGE_LIMIT = 127 };

INLINE uint8_t secret_header(params p) { return (uint8_t)(0x50 + logn_of(p)); }

INLINE bool refused(uint32_t top_bit) {
  return declassify(top_bit >> 31, "a refused key is never used");
}

static void transform(int16_t *out, const int16_t *coefficients, unsigned logn) {
  copy_bytes(out, coefficients, sizeof *out << logn);
  ntt_forward(out, logn);
}

uint32_t derive_public_key(int16_t *h_ntt, int16_t *f_ntt, int16_t *scratch, const basis *b,
                           unsigned logn) {
  transform(f_ntt, b->f, logn);
  const uint32_t singular = ntt_invert(h_ntt, f_ntt, logn);
  transform(scratch, b->g, logn);
  ntt_multiply(h_ntt, h_ntt, scratch, logn);
  return singular;
}

/* The fault is a field that holds its most negative value. */
static fault_bit read_polynomial(int16_t *values, const uint8_t **cursor, unsigned width,
                                 params p) {
  const int16_t limit = (int16_t)((1 << (width - 1)) - 1);
  fields_read(values, *cursor, degree_of(p), width, true, framing_of(p)->low_bit_first);
  *cursor += degree_of(p) * width / 8;
  return values_outside(values, degree_of(p), (int16_t)-limit, limit);
}

fsimd_status secret_key_load(signing_key *key, basis *b, const fsimd_scheme *scheme,
                             const uint8_t *encoded, size_t size) {
  TRY(params_check(&key->scheme, scheme));
  const params p = key->scheme;
  const unsigned logn = logn_of(p);
  if (size != secret_key_size(p)) return FSIMD_ERROR_KEY_SIZE;
  if (!encoded) return FSIMD_ERROR_NULL;
  if (declassify(encoded[0], "the header names the scheme") != secret_header(p))
    return FSIMD_ERROR_KEY_HEADER;

  const uint8_t *cursor = encoded + 1;
  uint32_t outside = read_polynomial(b->f, &cursor, small_bits(p), p);
  outside |= read_polynomial(b->g, &cursor, small_bits(p), p);
  outside |= read_polynomial(b->F, &cursor, LARGE_BITS, p);
  if (refused(outside)) return FSIMD_ERROR_KEY_COEFFICIENT;
  if (refused(nonzero_mask32(derive_public_key(key->h_ntt, key->f_ntt, b->G, b, logn))))
    return FSIMD_ERROR_KEY_SINGULAR;
  declassify_bytes(key->h_ntt, sizeof *key->h_ntt << logn, "h is the public key");

  /* G = g F / f = h F. */
  transform(key->F_ntt, b->F, logn);
  ntt_multiply(b->G, key->F_ntt, key->h_ntt, logn);
  ntt_inverse(b->G, logn);
  if (refused(values_outside(b->G, degree_of(p), -LARGE_LIMIT, LARGE_LIMIT)))
    return FSIMD_ERROR_KEY_EQUATION;

  if (framing_of(p)->binds_key) {
    int16_t scratch[MAX_N];
    public_key_hash(key->key_hash, p, key->h_ntt, scratch);
  }
  if (framing_of(p)->stores_key_hash &&
      refused(difference_of_bytes(key->key_hash, cursor, KEY_HASH_SIZE))) {
    return FSIMD_ERROR_KEY_HASH;
  }
  shake256(key->digest, KEY_DIGEST_SIZE, encoded, size);
  return FSIMD_OK;
}

static uint8_t *write_polynomial(uint8_t *cursor, const int16_t *values, unsigned width, params p) {
  fields_write(cursor, values, degree_of(p), width, framing_of(p)->low_bit_first);
  return cursor + degree_of(p) * width / 8;
}

void secret_key_encode(uint8_t *encoded, params p, basis *b, const int16_t *h_ntt) {
  encoded[0] = secret_header(p);
  uint8_t *cursor = write_polynomial(encoded + 1, b->f, small_bits(p), p);
  cursor = write_polynomial(cursor, b->g, small_bits(p), p);
  cursor = write_polynomial(cursor, b->F, LARGE_BITS, p);
  if (framing_of(p)->stores_key_hash) public_key_hash(cursor, p, h_ntt, b->G);
}
