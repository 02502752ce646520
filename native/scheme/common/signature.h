/* The three detached formats: a header byte, the nonce, and s2. */
#pragma once

#include "kernels/shortness.h"
#include "scheme/common/params.h"

#define signature_detect OWN(signature_detect)
#define signature_body_is_sound OWN(signature_body_is_sound)
#define signature_nonce OWN(signature_nonce)
#define signature_read_body OWN(signature_read_body)
#define signature_write_body OWN(signature_write_body)

/* signature_head_size, where the nonce is sent. */
enum { SIGNATURE_HEAD = 1 + NONCE_SIZE };

INLINE uint8_t signature_header(params p) {
  return (uint8_t)((p.format == FSIMD_CT ? 0x50 : 0x30) + logn_of(p) +
                   (framing_of(p)->fixed_salt ? 0x80 : 0));
}

/* Algorand's nonce: a version, the degree's logarithm and a label. */
INLINE void fixed_salt(uint8_t nonce[NONCE_SIZE], uint8_t version) {
  zero_bytes(nonce, NONCE_SIZE);
  nonce[0] = version;
  nonce[1] = 10;
  copy_bytes(nonce + 2, "FALCON_DET", 10);
}

/* The nonce that these bytes give, or zeros if they are too few to be a signature. */
void signature_nonce(uint8_t nonce[NONCE_SIZE], params p, const uint8_t *signature, size_t size);

/* The format that these bytes are in, if they are a signature at all. */
fsimd_format signature_detect(params p, const uint8_t *signature, size_t size);

/* Read and write what follows the nonce. The writer has the room that the format's size leaves, and
 * returns the length, or 0 if s2 does not fit. */
bool signature_read_body(int16_t *s2, params p, const uint8_t *body, size_t size);
size_t signature_write_body(uint8_t *body, params p, const int16_t *s2);

/* The two checks around the decoding of a body: that its size is possible, and then, given the
 * bytes that s2 took or 0, that s2 is in range and nothing but a format's padding follows it. */
INLINE bool signature_body_fits(params p, size_t size) {
  return p.format == FSIMD_COMPRESSED ? size <= signature_body_size(p)
                                      : size == signature_body_size(p);
}
bool signature_body_is_sound(const int16_t *s2, size_t used, params p, const uint8_t *body,
                             size_t size);

INLINE bool signature_has_head(params p, const uint8_t *signature, size_t size) {
  return size > signature_head_size(p) && signature[0] == signature_header(p);
}

/* Set unless (s1, s2) is short enough to be a signature: |s1|^2 + |s2|^2 <= floor(beta^2). */
INLINE fault_bit too_long(const shortness *sum, params p) {
  return (fault_bit)((norm_bound(p) - sum->squared_norm) >> 32) | sum->outside;
}
