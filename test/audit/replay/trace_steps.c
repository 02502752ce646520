/* trace.h on x86-64 Linux itself, for instructions that QEMU lacks. The trap flag raises a signal
 * after each instruction. The file that ADDRESS_REGISTERS names tells, for each address of code,
 * which registers the instruction there makes its addresses from: a bit for each saved register. */
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): it names the saved registers.
#include <signal.h>
#include <ucontext.h>

#include "comparison.h"
#include "trace.h"

enum { TRAP_FLAG = 1 << 8 };

static volatile sig_atomic_t stepping;
static uint16_t address_registers[1 << 23];
static size_t code_end;

static void give_up(uint64_t instruction) {
  fprintf(stderr, "parted untraceable 0x%" PRIx64 "\n", instruction);
  _Exit(STATUS_PARTED);
}

static void on_step(int signal, siginfo_t *details, void *context) {
  static uint64_t previous;
  (void)signal, (void)details;
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  registers[REG_EFL] = (registers[REG_EFL] & ~TRAP_FLAG) | (stepping ? TRAP_FLAG : 0);
  if (!stepping) return;
  note_address((uint64_t)registers[REG_RIP], "branch", previous);
  previous = (uint64_t)registers[REG_RIP];
  if (previous >= code_end || address_registers[previous] == UINT16_MAX) give_up(previous);
  for (unsigned used = address_registers[previous]; used != 0; used &= used - 1)
    note_address((uint64_t)registers[__builtin_ctz(used)], "address", previous);
}

static void read_address_registers(void) {
  const char *path = getenv("ADDRESS_REGISTERS");
  FILE *file = path ? fopen(path, "rb") : NULL;
  if (!file) abort();
  code_end = fread(address_registers, sizeof *address_registers,
                   sizeof address_registers / sizeof *address_registers, file);
  fclose(file);
}

void trace_forget(void) {
  const struct sigaction action = {.sa_sigaction = on_step, .sa_flags = SA_SIGINFO};
  if (sigaction(SIGTRAP, &action, NULL) != 0) abort();
  if (code_end == 0) read_address_registers();
  stream_forget();
}

void trace_start(void) {
  stream_start();
  stepping = true;
  __asm__ volatile("int3" : : : "memory");
}

void trace_stop(void) {
  stepping = false;
  __asm__ volatile("" : : : "memory");
  stream_stop();
}
