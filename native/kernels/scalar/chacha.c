/* ChaCha20, one block at a time. */
#include "kernels/chacha.h"

typedef uint32_t chacha_word;
INLINE uint32_t chacha_rotate(uint32_t word, unsigned bits) {
  return word << bits | word >> (32 - bits);
}

#include "kernels/chacha_rounds.h"

INLINE uint32_t input_word(size_t i, const uint32_t *key, uint64_t block) {
  if (i < 4) return chacha_constants[i];
  return key[i - 4] ^ (i == 14 ? (uint32_t)block : i == 15 ? (uint32_t)(block >> 32) : 0);
}

size_t chacha_groups(chacha_group *out, size_t wanted, const uint32_t key[CHACHA_KEY_WORDS],
                     uint64_t first) {
  for (size_t block = 0; block < wanted * GROUP_BLOCKS; block++) {
    uint32_t x[CHACHA_WORDS];
    UNROLL for (size_t i = 0; i < CHACHA_WORDS; i++) x[i] = input_word(i, key, first + block);
    chacha_rounds(x);
    UNROLL for (size_t i = 0; i < CHACHA_WORDS; i++) {
      out[block / GROUP_BLOCKS].words[i][block % GROUP_BLOCKS] =
          x[i] + input_word(i, key, first + block);
    }
  }
  return wanted;
}
