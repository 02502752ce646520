/* The three detached formats: a header byte, the nonce, and s2. */
#pragma once

#include "scheme/params.h"

enum { SIGNATURE_HEAD = 1 + NONCE_SIZE };

INLINE uint8_t signature_header(params p) {
  return (uint8_t)((p.format == FSIMD_CT ? 0x50 : 0x30) + logn_of(p));
}

/* The format that these bytes are in, if they are a signature at all. */
fsimd_format signature_detect(params p, const uint8_t *signature, size_t size);

/* Read and write what follows the nonce. The writer has the room that the format's size leaves, and
 * returns the length, or 0 if s2 does not fit. */
bool signature_read_body(int16_t *s2, params p, const uint8_t *body, size_t size);
size_t signature_write_body(uint8_t *body, params p, const int16_t *s2);

INLINE bool signature_has_head(params p, const uint8_t *signature, size_t size) {
  return size > SIGNATURE_HEAD && signature[0] == signature_header(p);
}
