#include "kernels/hash_to_point.h"

#include "core/secret.h"

/* Moves to an unread block of output and marks it read. */
INLINE const uint64_t *next_block(shake *hash) {
  if (hash->offset != 0) keccak_permute(hash->lanes);
  hash->offset = SHAKE_RATE;
  return hash->lanes;
}

void point_read_chunk(point_reader *restrict reader, int16_t *restrict chunk) {
  size_t count = reader->count;
  /* Four blocks fall short with probability below 2^-600. */
  for (size_t blocks = 0; count < POINT_CHUNK && blocks < 4; blocks++) {
    count = keep_words(reader->words, count, next_block(reader->hash), 1, reader->little_endian);
  }
  for (size_t i = 0; i < POINT_CHUNK; i++) chunk[i] = kept_word_modq(reader->words[i]);
  for (size_t i = 0; i < BLOCK_WORDS; i++) reader->words[i] = reader->words[POINT_CHUNK + i];
  reader->count = (uint32_t)(count - min_size(count, POINT_CHUNK));
}

/* Enough words that fewer than n survive with probability below 2^-256, in whole blocks. */
enum {
  BLOCKS_512 = 11,
  BLOCKS_1024 = 20,
  MAX_WORDS = BLOCK_WORDS * (MAX_N == 512 ? BLOCKS_512 : BLOCKS_1024)
};

/* A survivor with d dropped words before it must move down d places. It carries d in its upper
 * half, and pass k moves it 2^k places if bit k of d is set. */
NOINLINE void hash_to_point_fixed_time(int16_t *point, size_t n, shake *hash, bool little_endian) {
  const size_t total = (size_t)BLOCK_WORDS * (MAX_N == 512 || n == 512 ? BLOCKS_512 : BLOCKS_1024);
  uint32_t entries[MAX_WORDS], dropped = 0;
  for (uint32_t *entry = entries; entry < entries + total;) {
    const uint64_t *lanes = next_block(hash);
    for (size_t i = 0; i < BLOCK_WORDS; i++) {
      const uint16_t word = (uint16_t)(lane_words(lanes[i / 4], little_endian) >> 16 * (i % 4));
      const uint32_t keep = sign_mask32((uint32_t)word - WORD_LIMIT);
      *entry++ = (dropped << 16 | word) & keep;
      dropped += keep + 1;
    }
  }
  const uint32_t opaque_zero = barrier32(0);
  for (size_t step = 1, to_sign = 15; step <= total - n; step *= 2, to_sign--) {
    for (size_t i = 0; i + step < total; i++) {
      const uint32_t leaves = (uint32_t)((int32_t)(entries[i] << to_sign) >> 31) ^ opaque_zero;
      const uint32_t arrives =
          (uint32_t)((int32_t)(entries[i + step] << to_sign) >> 31) ^ opaque_zero;
      entries[i] = (entries[i] & ~leaves) | (entries[i + step] & arrives);
    }
    for (size_t i = total - step; i < total; i++) entries[i] &= ~sign_mask32(entries[i] << to_sign);
  }
  for (size_t i = 0; i < n; i++) point[i] = word_modq((uint16_t)entries[i]);
  wipe(entries, sizeof entries);
}

void hash_to_point(int16_t *point, size_t n, shake *hash, bool little_endian) {
  point_reader reader = {.hash = hash, .little_endian = little_endian};
  for (size_t i = 0; i < n; i += POINT_CHUNK) point_read_chunk(&reader, point + i);
}
