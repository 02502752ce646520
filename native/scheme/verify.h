#pragma once

#include "scheme/message.h"
#include "scheme/norm.h"
#include "scheme/public_key.h"

/* verify_point.c: adds s1 = point - product without storing the point, from a finished, unread
 * hash. Its time depends on the hash. */
void add_point_as_hashed(shortness *sum, shake *hash, const int16_t *product, params p);

/* The verdict on a hashed message and the part of a signature that follows the nonce, in the
 * format of `message->scheme`. */
fsimd_status verify_body(message_hash *message, const verifying_key *key, const uint8_t *body,
                         size_t size);
