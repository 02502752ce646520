/* What compilers expect of a C library. These move 64 bytes a turn, as a real one does: a string
 * instruction would be counted once for every byte. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t line __attribute__((vector_size(64), aligned(1)));

/* Keeps a loop from becoming a call to the function that it is in. */
#define OPAQUE_TURN() __asm__ volatile("" ::: "memory")

void *memset(void *memory, int value, size_t size) {
  uint8_t *to = memory;
  for (; size >= sizeof(line); size -= sizeof(line), to += sizeof(line)) {
    *(line *)to = (line){0} + (uint8_t)value;
    OPAQUE_TURN();
  }
  while (size-- > 0) {
    *to++ = (uint8_t)value;
    OPAQUE_TURN();
  }
  return memory;
}

void *memmove(void *memory, const void *source, size_t size) {
  uint8_t *to = memory;
  const uint8_t *from = source;
  const bool backwards = (uintptr_t)to - (uintptr_t)from < size;
  for (; !backwards && size >= sizeof(line); size -= sizeof(line)) {
    const line moved = *(const line *)from;
    *(line *)to = moved;
    to += sizeof(line);
    from += sizeof(line);
    OPAQUE_TURN();
  }
  for (size_t i = 0; i < size; i++) {
    const size_t at = backwards ? size - 1 - i : i;
    to[at] = from[at];
    OPAQUE_TURN();
  }
  return memory;
}

void *memcpy(void *memory, const void *source, size_t size) __attribute__((alias("memmove")));
