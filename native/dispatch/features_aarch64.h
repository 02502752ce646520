/* Only the system knows which extensions every core has. Where it cannot be asked, the compiler's
 * own target decides. */
#pragma once

#include "core/base.h"

static inline bool runs_neon(void) { return true; }

#if defined(__linux__)
#include <sys/auxv.h>

/* Bits of the kernel's ABI, which older C libraries do not name. */
enum { LINUX_HAS_RDM = 1 << 12, LINUX_HAS_SHA3 = 1 << 17 };

/* The backend is compiled for Armv8.2, whose rounding multiply-add a compiler may use too. */
static inline bool runs_neon_sha3(void) {
  const unsigned long wanted = LINUX_HAS_RDM | LINUX_HAS_SHA3;
  return (getauxval(AT_HWCAP) & wanted) == wanted;
}
#elif defined(__APPLE__)
/* <sys/sysctl.h> needs BSD types that a strict C11 build may hide. */
int sysctlbyname(const char *name, void *value, size_t *size, void *new_value, size_t new_size);

static inline bool runs_neon_sha3(void) {
  int present = 0;
  size_t size = sizeof present;
  return sysctlbyname("hw.optional.armv8_2_sha3", &present, &size, NULL, 0) == 0 && present != 0;
}
#elif defined(__ARM_FEATURE_SHA3)
static inline bool runs_neon_sha3(void) { return true; }
#else
static inline bool runs_neon_sha3(void) { return false; }
#endif
