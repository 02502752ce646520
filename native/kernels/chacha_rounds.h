/* ChaCha20's rounds, for one block or several. The including file defines the type `chacha_word`,
 * with + and ^, and chacha_rotate (left, by 16, 12, 8 or 7). */
#pragma once

#include "kernels/chacha.h"

static const uint32_t chacha_constants[4] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};

/* Four quarter rounds: on the columns with a slant of 0, on the diagonals with a slant of 1. Their
 * steps are taken in turn, since each quarter round is one long chain of dependencies. */
INLINE void chacha_round(chacha_word x[CHACHA_WORDS], size_t slant) {
  static const uint8_t rotations[4] = {16, 12, 8, 7};
  UNROLL for (size_t step = 0; step < 4; step++) {
    UNROLL for (size_t i = 0; i < 4; i++) {
      const size_t a = i, b = 4 + (i + slant) % 4, c = 8 + (i + 2 * slant) % 4,
                   d = 12 + (i + 3 * slant) % 4;
      const size_t sum = step % 2 ? c : a, term = step % 2 ? d : b, mixed = step % 2 ? b : d;
      x[sum] += x[term];
      x[mixed] = chacha_rotate(x[mixed] ^ x[sum], rotations[step]);
    }
  }
}

/* The twenty rounds. The caller adds the input to the result. */
INLINE void chacha_rounds(chacha_word x[CHACHA_WORDS]) {
  NO_UNROLL for (size_t round = 0; round < 20; round += 2) {
    chacha_round(x, 0);
    chacha_round(x, 1);
  }
}
