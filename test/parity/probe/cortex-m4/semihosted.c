/* The probe on a bare Cortex-M, under QEMU. */
#include "../../../../examples/firmware/board/board.h"
#include "../probe.h"

void probe_read(void *to, size_t size) {
  if (board_read(to, size) != size) __builtin_trap();
}

void probe_write(const void *from, size_t size) { board_write(from, size); }

int main(void) { return probe_serve(); }
