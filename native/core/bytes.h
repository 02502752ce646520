/* Copies, and loads and stores in a stated byte order at any alignment. */
#pragma once

#include "core/base.h"

INLINE void copy_bytes(void *to, const void *from, size_t size) {
  __builtin_memcpy(to, from, size);
}
/* The same between addresses that are multiples of 4. Without that knowledge, RISC-V compilers copy
 * even a single word byte by byte. */
INLINE void copy_words(void *to, const void *from, size_t size) {
  __builtin_memcpy((uint32_t *)__builtin_assume_aligned(to, 4),
                   (const uint32_t *)__builtin_assume_aligned(from, 4), size);
}

INLINE void zero_bytes(void *memory, size_t size) { __builtin_memset(memory, 0, size); }

INLINE uint64_t little_endian64(uint64_t word) {
  return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

INLINE uint64_t load_le64(const uint8_t *bytes) {
  uint64_t word;
  copy_bytes(&word, bytes, sizeof word);
  return little_endian64(word);
}

INLINE uint32_t load_le32(const uint8_t *bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

INLINE void store_le64(uint8_t *bytes, uint64_t word) {
  word = little_endian64(word);
  copy_bytes(bytes, &word, sizeof word);
}

/* Eight bytes at `offset` of a buffer of `size`, with zeros past its end. */
INLINE uint64_t load_le64_within(const uint8_t *bytes, size_t offset, size_t size) {
  if (!UNLIKELY(offset + 8 > size)) return load_le64(bytes + offset);
  uint64_t word = 0;
  for (size_t i = size; i > offset; i--) word = word << 8 | bytes[i - 1];
  return word;
}

/* Drops the bytes that fall past the buffer's end. */
INLINE void store_le64_within(uint8_t *bytes, size_t offset, size_t size, uint64_t word) {
  if (!UNLIKELY(offset + 8 > size)) {
    store_le64(bytes + offset, word);
    return;
  }
  for (size_t i = offset; i < size; i++, word >>= 8) bytes[i] = (uint8_t)word;
}
