/* The steps of verification that attached signatures and batches share. */
#pragma once

#include "kernels/shortness.h"
#include "scheme/common/message.h"
#include "scheme/common/public_key.h"

#define verify_body OWN(verify_body)
#define verify_start OWN(verify_start)
#define weigh_and_multiply OWN(weigh_and_multiply)

/* Checks the verifier and the options, and hashes what goes before the message. */
fsimd_status verify_start(message_hash *message, const fsimd_verifier *verifier,
                          const uint8_t *signature, size_t size, const fsimd_options *options);

/* Gives the squared norm of s2, and replaces s2 by s2 h. */
shortness weigh_and_multiply(int16_t *s2, const verifying_key *key);

/* The verdict on a hashed message and the part of a signature that follows the nonce, in the
 * format of `message->scheme`. */
fsimd_status verify_body(message_hash *message, const verifying_key *key, const uint8_t *body,
                         size_t size);
