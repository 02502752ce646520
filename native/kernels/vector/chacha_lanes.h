/* ChaCha20's input and output, with one block in each lane. */
#pragma once

#include "kernels/chacha.h"
#include "kernels/vector.h"

typedef vu32 chacha_word;
#define chacha_rotate vu32_rotate

#include "kernels/chacha_rounds.h"

enum { VECTOR_GROUPS = VI32_LANES / GROUP_BLOCKS };
_Static_assert(VECTOR_GROUPS - 1 <= CHACHA_MOST_EXTRA,
               "a pass makes more than callers have room for");

/* The words that all blocks share. */
INLINE void spread_key(vu32 input[CHACHA_WORDS], const uint32_t *key) {
  UNROLL for (size_t i = 0; i < 14; i++) {
    input[i] = (vu32)vi32_splat((int32_t)(i < 4 ? chacha_constants[i] : key[i - 4]));
  }
}

/* For the blocks from `group` groups after `start` on. Algorand's block numbers are secret, so the
 * carry into their upper word is a mask, and `group` is hidden: gcc would otherwise count the
 * caller's loop by the block number. */
INLINE void number_blocks(vu32 input[CHACHA_WORDS], const uint32_t *key, uint64_t start,
                          size_t group) {
  const uint64_t first = start + barrier32((uint32_t)(group * GROUP_BLOCKS));
  static const uint32_t lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const vu32 lanes = (vu32)vi32_load(lane_numbers), low = lanes + (uint32_t)first;
  input[14] = key[10] ^ low;
  input[15] = key[11] ^ ((uint32_t)(first >> 32) - (vu32)(low < lanes));
}

/* Adds the input to the result of the rounds, and writes VECTOR_GROUPS groups. */
INLINE void write_groups(chacha_group *out, const vu32 x[CHACHA_WORDS],
                         const vu32 input[CHACHA_WORDS]) {
  UNROLL for (size_t i = 0; i < CHACHA_WORDS; i++) {
    const vu32 word = x[i] + input[i];
    UNROLL for (size_t group = 0; group < VECTOR_GROUPS; group++) {
      copy_bytes(out[group].words[i], (const uint8_t *)&word + 16 * group, 16);
    }
  }
}
