/* All that falcon-simd needs of a C library. Leave this file out if you link one. */
#include <stddef.h>
#include <stdint.h>

typedef uint32_t __attribute__((aligned(1), may_alias)) any_word;

/* Volatile stores keep the compiler from turning these loops into calls of themselves. memmove
 * relies on this one going forward. */
void *memcpy(void *to, const void *from, size_t size) {
  volatile uint8_t *out = to;
  const uint8_t *in = from;
  for (; size >= 4; size -= 4, out += 4, in += 4) *(volatile any_word *)out = *(const any_word *)in;
  while (size-- > 0) *out++ = *in++;
  return to;
}

void *memset(void *memory, int byte, size_t size) {
  volatile uint8_t *out = memory;
  for (; size >= 4; size -= 4, out += 4) *(volatile any_word *)out = (uint8_t)byte * 0x01010101U;
  while (size-- > 0) *out++ = (uint8_t)byte;
  return memory;
}

void *memmove(void *to, const void *from, size_t size) {
  if ((uintptr_t)to - (uintptr_t)from >= size) return memcpy(to, from, size);
  while (size-- > 0) ((volatile uint8_t *)to)[size] = ((const uint8_t *)from)[size];
  return to;
}

/* clang calls them by the names of Arm's run-time ABI. */
#ifdef __clang__
/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define FOR_ALIGNMENT(suffix)                                                                      \
  void __aeabi_memcpy##suffix(void *to, const void *from, size_t size) { memcpy(to, from, size); } \
  void __aeabi_memmove##suffix(void *to, const void *from, size_t size) {                          \
    memmove(to, from, size);                                                                       \
  }                                                                                                \
  void __aeabi_memclr##suffix(void *memory, size_t size) { memset(memory, 0, size); }
FOR_ALIGNMENT()
FOR_ALIGNMENT(4)
FOR_ALIGNMENT(8)
/* NOLINTEND(bugprone-reserved-identifier) */
#endif
