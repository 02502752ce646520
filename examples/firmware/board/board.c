#include "board.h"

#include <stdint.h>

enum { HOST_OPEN = 1, HOST_WRITE = 5, HOST_READ = 6, HOST_EXIT = 0x20 };
enum { MODE_READ = 0, MODE_WRITE = 4, REASON_EXIT = 0x20026 };

static uintptr_t input, output;

static uintptr_t call_host(uintptr_t operation, uintptr_t a, uintptr_t b, uintptr_t c) {
  const uintptr_t arguments[3] = {a, b, c};
  register uintptr_t r0 __asm__("r0") = operation;
  register const uintptr_t *r1 __asm__("r1") = arguments;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

/* The host answers with the number of bytes that it left. */
static size_t transfer(uintptr_t operation, uintptr_t file, uintptr_t address, size_t size) {
  size_t left = size;
  while (left > 0) {
    const size_t still_left = call_host(operation, file, address + size - left, left);
    if (still_left >= left) break;
    left = still_left;
  }
  return size - left;
}

size_t board_read(void *to, size_t size) { return transfer(HOST_READ, input, (uintptr_t)to, size); }

void board_write(const void *from, size_t size) {
  transfer(HOST_WRITE, output, (uintptr_t)from, size);
}

void board_print(const char *text) {
  for (; *text; text++) board_write(text, 1);
}

static void on_fault(void) { call_host(HOST_EXIT, REASON_EXIT, BOARD_FAULT, 0); }

/* From link.ld. */
extern uint32_t data_start[], data_end[], data_in_flash[], bss_end[], stack_top[];

void on_reset(void) {
  const uint32_t *initial = data_in_flash;
  for (uint32_t *word = data_start; word != data_end; word++) *word = *initial++;
  for (uint32_t *word = data_end; word != bss_end; word++) *word = 0;
#ifdef __ARM_FP
  *(volatile uint32_t *)0xe000ed88 |= 0xfU << 20; /* CPACR: turns the floating-point unit on */
  __asm__ volatile("dsb\nisb" ::: "memory");
#endif
  input = call_host(HOST_OPEN, (uintptr_t)":tt", MODE_READ, 3);
  output = call_host(HOST_OPEN, (uintptr_t)":tt", MODE_WRITE, 3);
  call_host(HOST_EXIT, REASON_EXIT, (uintptr_t)main(), 0);
}

__attribute__((section(".vectors"), used)) static const struct {
  void *stack;
  void (*handlers[6])(void);
} vectors = {stack_top, {on_reset, on_fault, on_fault, on_fault, on_fault, on_fault}};
