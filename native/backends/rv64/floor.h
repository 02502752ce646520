/* The floor of a double, for both RISC-V backends. */
#pragma once

#include "core/base.h"

/* The instruction names its own rounding mode. C's floor comes with a branch on the value. */
INLINE int64_t floor_to_int(double x) {
  int64_t result;
  __asm__("fcvt.l.d %0, %1, rdn" : "=r"(result) : "f"(x));
  return result;
}
