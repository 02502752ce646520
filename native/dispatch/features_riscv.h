/* The V bit of AT_HWCAP says that the processor has RVV 1.0 and that the system lets this process
 * use it. Zba and Zbb are chosen when compiling, by -march. */
#pragma once

#include "core/base.h"

#ifdef __linux__
#include <sys/auxv.h>
#endif

static inline bool runs_rv64(void) { return true; }

static inline bool runs_rvv(void) {
#if defined(__riscv_v)
  /* The whole program was compiled for V. */
  return true;
#elif defined(__linux__)
  return getauxval(AT_HWCAP) >> ('V' - 'A') & 1;
#else
  return false;
#endif
}
