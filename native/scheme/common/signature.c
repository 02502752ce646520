#include "scheme/common/signature.h"

#include "scheme/common/compress.h"
#include "scheme/common/entry.h"
#include "scheme/common/fields.h"

enum { CT_BITS = 12 };

fsimd_format signature_detect(params p, const uint8_t *signature, size_t size) {
  p.format = FSIMD_CT;
  if (signature_has_head(p, signature, size)) return FSIMD_CT;
  p.format = FSIMD_PADDED;
  return size == signature_size(p) ? FSIMD_PADDED : FSIMD_COMPRESSED;
}

void signature_nonce(uint8_t nonce[NONCE_SIZE], params p, const uint8_t *signature, size_t size) {
  if (size <= signature_head_size(p)) {
    zero_bytes(nonce, NONCE_SIZE);
  } else if (framing_of(p)->fixed_salt) {
    fixed_salt(nonce, signature[1]);
  } else {
    copy_bytes(nonce, signature + 1, NONCE_SIZE);
  }
}

bool signature_body_is_sound(const int16_t *s2, size_t used, params p, const uint8_t *body,
                             size_t size) {
  const int16_t limit = framing_of(p)->s2_limit;
  if (used == 0 || used > size || (p.format == FSIMD_COMPRESSED && used != size)) return false;
  for (size_t i = used; i < size; i++) {
    if (body[i] != 0) return false;
  }
  /* Decompressing has refused any value beyond 2047. */
  if (p.format != FSIMD_CT && limit >= 2047) return true;
  return values_outside(s2, degree_of(p), (int16_t)-limit, limit) >> 31 == 0;
}

bool signature_read_body(int16_t *s2, params p, const uint8_t *body, size_t size) {
  const bool low_bit_first = framing_of(p)->low_bit_first;
  if (!signature_body_fits(p, size)) return false;
  size_t used = size;
  if (p.format == FSIMD_CT) {
    fields_read(s2, body, degree_of(p), CT_BITS, true, low_bit_first);
  } else {
    used = decompress(s2, degree_of(p), body, size, low_bit_first);
  }
  return signature_body_is_sound(s2, used, p, body, size);
}

size_t signature_write_body(uint8_t *body, params p, const int16_t *s2) {
  const size_t room = signature_body_size(p);
  const bool low_bit_first = framing_of(p)->low_bit_first;
  if (p.format == FSIMD_CT) {
    fields_write(body, s2, degree_of(p), CT_BITS, low_bit_first);
    return room;
  }
  const size_t used = compress(body, room, s2, degree_of(p), low_bit_first);
  return used != 0 && p.format == FSIMD_PADDED ? room : used;
}

fsimd_status entry_check_signature_encoding(const fsimd_scheme *scheme, const uint8_t *signature,
                                            size_t size) {
  params p;
  int16_t s2[MAX_N];
  TRY(params_check(&p, scheme));
  if (size > 0 && !signature) return FSIMD_ERROR_NULL;
  const size_t head = signature_head_size(p);
  const bool sound = signature_has_head(p, signature, size) &&
                     signature_read_body(s2, p, signature + head, size - head);
  return sound ? FSIMD_OK : FSIMD_INVALID_SIGNATURE;
}
