/* The probe on 32-bit RISC-V Linux, for which Debian has no C library. */
#include "probe.h"

enum { SYSTEM_READ = 63, SYSTEM_WRITE = 64, SYSTEM_EXIT = 93 };

static intptr_t system_call(intptr_t number, intptr_t first, const void *memory, size_t size) {
  register intptr_t a0 __asm__("a0") = first, a7 __asm__("a7") = number;
  register const void *a1 __asm__("a1") = memory;
  register size_t a2 __asm__("a2") = size;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
  return a0;
}

static void transfer(intptr_t number, intptr_t file, const uint8_t *memory, size_t size) {
  for (size_t done = 0; done < size;) {
    const intptr_t count = system_call(number, file, memory + done, size - done);
    if (count <= 0) __builtin_trap();
    done += (size_t)count;
  }
}

void probe_read(void *to, size_t size) { transfer(SYSTEM_READ, 0, to, size); }
void probe_write(const void *from, size_t size) { transfer(SYSTEM_WRITE, 1, from, size); }

/* The linker makes this the entry point. */
void probe_start(void) { system_call(SYSTEM_EXIT, probe_serve(), NULL, 0); }
