/* Prints what bench/counts/icount.c does under QEMU. Bochs's time-stamp counter advances by one for
 * each instruction. The linker's --wrap sends the probe's marks here. */
#include "../probe.h"
#include "machine.h"

void counting_mark(void) __asm__("__wrap_icount_mark");

static uint64_t resumed_at, overhead;
static enum { FRESH, CALIBRATING, READY } stage;

/* Every mark runs the same instructions before the first reading and after the second. */
static NOINLINE void record(uint64_t elapsed);

NOINLINE void counting_mark(void) {
  record(__builtin_ia32_rdtsc() - resumed_at);
  resumed_at = __builtin_ia32_rdtsc();
}

/* Two marks in a row count as 1, the second's call. */
static void record(uint64_t elapsed) {
  if (stage == CALIBRATING) {
    overhead = elapsed - 1;
    return;
  }
  if (stage == FRESH) {
    stage = CALIBRATING;
    counting_mark();
    counting_mark();
    stage = READY;
  }
  print_number("icount", elapsed - overhead);
}
