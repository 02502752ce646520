/* ChaCha20 for backends with sixteen vector registers, which one state overfills. Several states
 * stay in memory and take each round in turn. A quarter round is one chain of dependent steps, so
 * the four of a single state would leave a wide processor waiting. */
#include "kernels/vector/chacha_lanes.h"

enum { MOST_STATES = 6 / VECTOR_GROUPS };

INLINE void round_in_memory(vu32 *x, size_t slant) {
  UNROLL for (size_t i = 0; i < 4; i++) {
    vu32 words[4];
    UNROLL for (size_t row = 0; row < 4; row++) words[row] = x[chacha_index(i, row, slant)];
    UNROLL for (size_t step = 0; step < 4; step++)
        chacha_step(words, words + 1, words + 2, words + 3, step);
    UNROLL for (size_t row = 0; row < 4; row++) x[chacha_index(i, row, slant)] = words[row];
    /* Keeps a compiler from loading all sixteen first. */
    __asm__ volatile("" : : : "memory");
  }
}

size_t chacha_groups(chacha_group *out, size_t wanted, const uint32_t key[CHACHA_KEY_WORDS],
                     uint64_t first) {
  vu32 input[CHACHA_WORDS], states[MOST_STATES][CHACHA_WORDS];
  spread_key(input, key);
  size_t made = 0;
  while (made < wanted) {
    const size_t count = min_size(MOST_STATES, (wanted - made + VECTOR_GROUPS - 1) / VECTOR_GROUPS);
    NO_UNROLL for (size_t i = 0; i < count; i++) {
      number_blocks(input, key, first, made + i * VECTOR_GROUPS);
      const vu32 *stored = hide_address(input);
      UNROLL for (size_t j = 0; j < CHACHA_WORDS; j++)((volatile vu32 *)states[i])[j] = stored[j];
    }
    NO_UNROLL for (size_t round = 0; round < 20; round += 2) {
      UNROLL for (size_t slant = 0; slant < 2; slant++) {
        NO_UNROLL for (size_t i = 0; i < count; i++)
            round_in_memory((vu32 *)hide_address(states[i]), slant);
      }
    }
    NO_UNROLL for (size_t i = 0; i < count; i++, made += VECTOR_GROUPS) {
      number_blocks(input, key, first, made);
      write_groups((chacha_group *)hide_address(out + made), hide_address(states[i]),
                   hide_address(input));
    }
  }
  return made;
}
