/* ChaCha20 with one block in each lane. */
#include "kernels/chacha.h"

#include "kernels/vector.h"

typedef vu32 chacha_word;
#define chacha_rotate vu32_rotate

#include "kernels/chacha_rounds.h"

enum { VECTOR_GROUPS = VI32_LANES / GROUP_BLOCKS };
_Static_assert(VECTOR_GROUPS - 1 <= CHACHA_MOST_EXTRA,
               "a pass makes more than callers have room for");

/* Algorand's block numbers are secret, so the carry into their upper word is a mask. */
INLINE void number_blocks(vu32 input[CHACHA_WORDS], const uint32_t *key, uint64_t first) {
  static const uint32_t lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const vu32 lanes = (vu32)vi32_load(lane_numbers), low = lanes + (uint32_t)first;
  input[14] = key[10] ^ low;
  input[15] = key[11] ^ ((uint32_t)(first >> 32) - (vu32)(low < lanes));
}

size_t chacha_groups(chacha_group *out, size_t wanted, const uint32_t key[CHACHA_KEY_WORDS],
                     uint64_t first) {
  vu32 input[CHACHA_WORDS];
  UNROLL for (size_t i = 0; i < 14; i++) {
    input[i] = (vu32)vi32_splat((int32_t)(i < 4 ? chacha_constants[i] : key[i - 4]));
  }
  size_t made = 0;
  for (; made < wanted; made += VECTOR_GROUPS) {
    number_blocks(input, key, first + made * GROUP_BLOCKS);
    /* The rounds need every register, so the input waits in memory. */
    const vu32 *stored = hide_address(input);
    vu32 x[CHACHA_WORDS];
    UNROLL for (size_t i = 0; i < CHACHA_WORDS; i++) x[i] = stored[i];
    chacha_rounds(x);
    stored = hide_address(input);
    UNROLL for (size_t i = 0; i < CHACHA_WORDS; i++) {
      const vu32 word = x[i] + stored[i];
      UNROLL for (size_t group = 0; group < VECTOR_GROUPS; group++) {
        copy_bytes(out[made + group].words[i], (const uint8_t *)&word + 16 * group, 16);
      }
    }
  }
  return made;
}
