/* The three detached formats: a header byte, the nonce, and s2. */
#pragma once

#include "kernels/shortness.h"
#include "scheme/common/params.h"

#define signature_detect OWN(signature_detect)
#define signature_read_body OWN(signature_read_body)
#define signature_write_body OWN(signature_write_body)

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

/* Set unless (s1, s2) is short enough to be a signature: |s1|^2 + |s2|^2 <= floor(beta^2). */
INLINE fault_bit too_long(const shortness *sum, params p) {
  return (fault_bit)((norm_bound(p) - sum->squared_norm) >> 32) | sum->outside;
}
