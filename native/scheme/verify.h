#pragma once

#include "scheme/message.h"
#include "scheme/public_key.h"

/* The verdict on a hashed message and the part of a signature that follows the nonce, in the
 * format of `message->scheme`. */
fsimd_status verify_body(message_hash *message, const verifying_key *key, const uint8_t *body,
                         size_t size);
