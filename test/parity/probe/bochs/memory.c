/* What compilers expect of a C library. These move 64 bytes a turn, as a real one does: a string
 * instruction would be counted once for every byte. */
#include <stddef.h>
#include <stdint.h>

typedef uint8_t line __attribute__((vector_size(64), aligned(1)));

/* The attribute keeps a loop from becoming a call to the function that it is in. */
#define LIBRARY_FUNCTION __attribute__((no_builtin))

LIBRARY_FUNCTION void *memset(void *memory, int value, size_t size) {
  uint8_t *to = memory;
  for (; size >= sizeof(line); size -= sizeof(line), to += sizeof(line))
    *(line *)to = (line){0} + (uint8_t)value;
  while (size-- > 0) *to++ = (uint8_t)value;
  return memory;
}

LIBRARY_FUNCTION void *memmove(void *memory, const void *source, size_t size) {
  uint8_t *to = memory;
  const uint8_t *from = source;
  if ((uintptr_t)to - (uintptr_t)from < size) {
    while (size-- > 0) to[size] = from[size];
    return memory;
  }
  for (; size >= sizeof(line); size -= sizeof(line), to += sizeof(line), from += sizeof(line)) {
    const line moved = *(const line *)from;
    *(line *)to = moved;
  }
  while (size-- > 0) *to++ = *from++;
  return memory;
}

void *memcpy(void *memory, const void *source, size_t size) __attribute__((alias("memmove")));
