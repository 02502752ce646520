/* ChaCha20's rounds, for one block or several. The including file defines the type `chacha_word`,
 * with + and ^, and chacha_rotate (left, by 16, 12, 8 or 7). */
#pragma once

#include "kernels/chacha.h"

/* Where quarter round i finds its word of a row: in a column with a slant of 0, on a diagonal with
 * a slant of 1. */
INLINE size_t chacha_index(size_t i, size_t row, size_t slant) {
  return 4 * row + (i + row * slant) % 4;
}

/* One of a quarter round's four steps. */
INLINE void chacha_step(chacha_word *a, chacha_word *b, chacha_word *c, chacha_word *d,
                        size_t step) {
  static const uint8_t rotations[4] = {16, 12, 8, 7};
  chacha_word *sum = step % 2 ? c : a, *term = step % 2 ? d : b, *mixed = step % 2 ? b : d;
  *sum += *term;
  *mixed = chacha_rotate(*mixed ^ *sum, rotations[step]);
}

/* Four quarter rounds. Their steps are taken in turn, since each is one chain of dependencies. */
INLINE void chacha_round(chacha_word x[CHACHA_WORDS], size_t slant) {
  UNROLL for (size_t step = 0; step < 4; step++) {
    UNROLL for (size_t i = 0; i < 4; i++) {
      chacha_step(x + i, x + chacha_index(i, 1, slant), x + chacha_index(i, 2, slant),
                  x + chacha_index(i, 3, slant), step);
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
