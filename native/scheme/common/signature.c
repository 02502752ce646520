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

bool signature_read_body(int16_t *s2, params p, const uint8_t *body, size_t size) {
  const framing *rules = framing_of(p);
  const size_t room = signature_size(p) - SIGNATURE_HEAD, n = degree_of(p);
  if (p.format == FSIMD_COMPRESSED ? size > room : size != room) return false;
  if (p.format == FSIMD_CT) {
    fields_read(s2, body, n, CT_BITS, true, rules->low_bit_first);
  } else {
    const size_t used = decompress(s2, n, body, size, rules->low_bit_first);
    if (used == 0 || (p.format == FSIMD_COMPRESSED && used != size)) return false;
    for (size_t i = used; i < size; i++) {
      if (body[i] != 0) return false;
    }
  }
  return values_outside(s2, n, (int16_t)-rules->s2_limit, rules->s2_limit) >> 31 == 0;
}

size_t signature_write_body(uint8_t *body, params p, const int16_t *s2) {
  const size_t room = signature_size(p) - SIGNATURE_HEAD;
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
  const bool sound = signature_has_head(p, signature, size) &&
                     signature_read_body(s2, p, signature + SIGNATURE_HEAD, size - SIGNATURE_HEAD);
  return sound ? FSIMD_OK : FSIMD_INVALID_SIGNATURE;
}
