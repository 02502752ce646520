/* ChaCha20 with a whole state in registers. */
#include "kernels/vector/chacha_lanes.h"

size_t chacha_groups(chacha_group *out, size_t wanted, const uint32_t key[CHACHA_KEY_WORDS],
                     uint64_t first) {
  vu32 input[CHACHA_WORDS];
  spread_key(input, key);
  size_t made = 0;
  for (; made < wanted; made += VECTOR_GROUPS) {
    number_blocks(input, key, first, made);
    /* The rounds need every register, so the input waits in memory. */
    const vu32 *stored = hide_address(input);
    vu32 x[CHACHA_WORDS];
    UNROLL for (size_t i = 0; i < CHACHA_WORDS; i++) x[i] = stored[i];
    chacha_rounds(x);
    write_groups(out + made, x, hide_address(input));
  }
  return made;
}
