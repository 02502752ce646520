/* HashToPoint (Algorithm 3): a finished, unread SHAKE256 state gives n coefficients in [0, q). The
 * output is read as 16-bit words. A word below 5 q gives its residue, and any other is dropped. */
#pragma once

#include "kernels/shake.h"

#define hash_to_point OWN(hash_to_point)
#define hash_to_point_fixed_time OWN(hash_to_point_fixed_time)
#define point_read_chunk OWN(point_read_chunk)

enum { POINT_CHUNK = 64, BLOCK_WORDS = SHAKE_RATE / 2 };

/* Hands out the point a chunk at a time, so that verification need not store it. Its time depends
 * on the hash. Set `hash` and `little_endian`, and zero the rest. */
typedef struct {
  shake *hash;
  bool little_endian;
  uint32_t count;
  uint16_t words[POINT_CHUNK + BLOCK_WORDS];
} point_reader;

/* Writes POINT_CHUNK coefficients. Without `restrict`, gcc reduces them one at a time. */
void point_read_chunk(point_reader *restrict reader, int16_t *restrict chunk);

/* The whole point. The second gives the same one in a time that does not depend on the hash. */
void hash_to_point(int16_t *point, size_t n, shake *hash, bool little_endian);
void hash_to_point_fixed_time(int16_t *point, size_t n, shake *hash, bool little_endian);

enum { WORD_LIMIT = 5 * Q };

/* 43687 is 2^29/q, rounded down. The quotient is exact for every 16-bit word. */
INLINE int16_t word_modq(uint16_t word) {
  return (int16_t)(word - Q * (uint16_t)(((uint32_t)word + 1) * 43687 >> 29));
}

/* The same for a public word below 5 q. Vectors have a 16-bit minimum, but no such product. A
 * difference that goes below zero wraps, and loses. */
INLINE int16_t kept_word_modq(uint16_t word) {
#ifdef FSIMD_KERNEL_VECTOR
  UNROLL for (unsigned multiple = 4 * Q; multiple >= Q; multiple /= 2) {
    const uint16_t less = (uint16_t)(word - multiple);
    word = less < word ? less : word;
  }
  return (int16_t)word;
#else
  return word_modq(word);
#endif
}

/* A lane whose four 16-bit fields are the next four words. */
INLINE uint64_t lane_words(uint64_t lane, bool little_endian) {
  const uint64_t low_bytes = UINT64_C(0x00ff00ff00ff00ff);
  return little_endian ? lane : (lane & low_bytes) << 8 | (lane >> 8 & low_bytes);
}

/* Appends a block's words that are not dropped to the `count` at `words`, and gives the new count.
 * It may write up to BLOCK_WORDS. The block's lanes are `stride` apart. */
INLINE size_t keep_words(uint16_t *words, size_t count, const uint64_t *lanes, size_t stride,
                         bool little_endian) {
  for (size_t i = 0; i < SHAKE_RATE_LANES; i++) {
    const uint64_t four = lane_words(lanes[i * stride], little_endian);
    UNROLL for (size_t j = 0; j < 4; j++) {
      const uint16_t word = (uint16_t)(four >> 16 * j);
      words[count] = word;
      count += word < WORD_LIMIT;
    }
  }
  return count;
}
