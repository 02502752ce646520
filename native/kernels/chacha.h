/* The contract of the `chacha` kernel: the generator of Falcon's reference sampler, which is the
 * ChaCha20 block function of RFC 8439 on this input:
 *
 *   words 0 to 3    "expand 32-byte k"
 *   words 4 to 15   the key, with the 64-bit block number XORed into words 14 and 15 */
#pragma once

#include "core/base.h"

#define chacha_groups OWN(chacha_groups)

enum { CHACHA_KEY_WORDS = 12, CHACHA_WORDS = 16, GROUP_BLOCKS = 4 };

/* Room for extra groups is stack, which a microcontroller cannot spare. */
#ifdef FSIMD_KERNEL_VECTOR
enum { CHACHA_MOST_EXTRA = 3 };
#else
enum { CHACHA_MOST_EXTRA = 0 };
#endif

static const uint32_t chacha_constants[4] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};

/* Four consecutive blocks side by side, so that one word of all four is 128 bits. */
typedef struct {
  uint32_t words[CHACHA_WORDS][GROUP_BLOCKS];
} chacha_group;

/* Makes `wanted` groups from block `first` on, and returns how many it made: a wide backend fills
 * its vectors with up to CHACHA_MOST_EXTRA more, for which `out` has room. */
size_t chacha_groups(chacha_group *out, size_t wanted, const uint32_t key[CHACHA_KEY_WORDS],
                     uint64_t first);
