/* Attached signatures. NIST's layout, for the compressed format, is
 *
 *   length of the last two fields (2 bytes, big-endian) | nonce | message | header | body
 *
 * with 0x20 in the header in place of 0x30. The other formats are signature | message. */
#pragma once

#include "scheme/common/signature.h"

enum { ATTACHED_HEAD = 2 + NONCE_SIZE };

INLINE uint8_t attached_header(params p) { return (uint8_t)(0x20 + logn_of(p)); }
