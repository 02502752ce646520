#pragma once

#include "scheme/common/message.h"
#include "scheme/common/public_key.h"

#define verify_body OWN(verify_body)

/* The verdict on a hashed message and the part of a signature that follows the nonce, in the
 * format of `message->scheme`. */
fsimd_status verify_body(message_hash *message, const verifying_key *key, const uint8_t *body,
                         size_t size);
