/* trace.h on x86-64 Linux itself, for instructions that QEMU lacks. The trap flag raises a signal
 * after each instruction. The file that ADDRESS_REGISTERS names tells, for each address of code,
 * which registers the instruction there makes its addresses from. */
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): it names the saved registers.
#include <signal.h>
#include <ucontext.h>

#include "comparison.h"
#include "saved_vectors.h"
#include "trace.h"

enum { TRAP_FLAG = 1 << 8 };

typedef struct {
  /* A bit for each saved general register, or all of them if the addresses cannot be told. */
  uint16_t general;
  /* A gather or a scatter adds an index for each lane that its mask selects. Others have none. */
  uint16_t lanes, index_size, index_vector, mask;
} address_sources;

static volatile sig_atomic_t stepping;
static address_sources address_registers[1 << 23];
static size_t code_end;

static void give_up(uint64_t instruction) {
  fprintf(stderr, "parted untraceable 0x%" PRIx64 "\n", instruction);
  _Exit(STATUS_PARTED);
}

static void note_lanes(const address_sources *sources, const uint8_t *frame, uint64_t instruction) {
  uint8_t indices[64];
  read_vector(indices, frame, sources->index_vector);
  const uint64_t selected = read_mask(frame, sources->mask) & ((1U << sources->lanes) - 1);
  note_address(selected, "address", instruction);
  for (uint64_t left = selected; left != 0; left &= left - 1) {
    uint64_t index = 0;
    memcpy(&index, indices + (size_t)__builtin_ctzll(left) * sources->index_size,
           sources->index_size);
    note_address(index, "address", instruction);
  }
}

static void on_step(int signal, siginfo_t *details, void *context) {
  static uint64_t previous;
  (void)signal, (void)details;
  mcontext_t *saved = &((ucontext_t *)context)->uc_mcontext;
  greg_t *registers = saved->gregs;
  registers[REG_EFL] = (registers[REG_EFL] & ~TRAP_FLAG) | (stepping ? TRAP_FLAG : 0);
  if (!stepping) return;
  note_address((uint64_t)registers[REG_RIP], "branch", previous);
  previous = (uint64_t)registers[REG_RIP];
  if (previous >= code_end || address_registers[previous].general == UINT16_MAX) give_up(previous);
  const address_sources *sources = &address_registers[previous];
  for (unsigned used = sources->general; used != 0; used &= used - 1)
    note_address((uint64_t)registers[__builtin_ctz(used)], "address", previous);
  if (sources->lanes > 0) note_lanes(sources, (const uint8_t *)saved->fpregs, previous);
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
