/* The V bit of AT_HWCAP says that the processor has vectors and that the system lets this process
 * use them. Zba and Zbb are chosen when compiling, by -march. */
#pragma once

#include "core/base.h"

#ifdef __linux__
#include <sys/auxv.h>
#endif

static inline bool runs_rv64(void) { return true; }

/* Vendor kernels for T-Head cores set the V bit for the draft RVV 0.7.1, which is another
 * instruction set. It has vsetvli, but not the two policy bits of 1.0, and so does not take this
 * type. The instruction is given by its fields, since this file is compiled without V. */
static inline bool vectors_are_ratified(void) {
  enum { BYTES_WITH_BOTH_POLICIES = 0xc0, VTYPE_REGISTER = 0xc21 };
  uintptr_t type;
  __asm__ volatile(".insn i 0x57, 7, %0, zero, %1\ncsrr %0, %2"
                   : "=r"(type)
                   : "i"(BYTES_WITH_BOTH_POLICIES), "i"(VTYPE_REGISTER));
  return type == BYTES_WITH_BOTH_POLICIES;
}

static inline bool runs_rvv(void) {
#if defined(__riscv_v)
  /* The whole program was compiled for V. */
  return true;
#elif defined(__linux__)
  return (getauxval(AT_HWCAP) >> ('V' - 'A') & 1) && vectors_are_ratified();
#else
  return false;
#endif
}
