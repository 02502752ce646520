#include "dispatch/timing_mode.h"

#ifdef FSIMD_SETS_DIT
#if defined(FSIMD_HAS_DIT)
static bool has_dit(void) { return true; }
#elif defined(__linux__)
#include <sys/auxv.h>

/* A bit of the kernel's ABI, which older C libraries do not name. */
enum { LINUX_HAS_DIT = 1 << 24 };

static bool has_dit(void) { return (getauxval(AT_HWCAP) & LINUX_HAS_DIT) != 0; }
#else
/* <sys/sysctl.h> needs BSD types that a strict C11 build may hide. */
int sysctlbyname(const char *name, void *value, size_t *size, void *new_value, size_t new_size);

/* Asking is a system call, so the answer is kept. Threads that race here store the same value. */
static bool has_dit(void) {
  static int answer_plus_one;
  int known = __atomic_load_n(&answer_plus_one, __ATOMIC_RELAXED);
  if (known == 0) {
    int present = 0;
    size_t size = sizeof present;
    known =
        1 + (sysctlbyname("hw.optional.arm.FEAT_DIT", &present, &size, NULL, 0) == 0 && present);
    __atomic_store_n(&answer_plus_one, known, __ATOMIC_RELAXED);
  }
  return known == 2;
}
#endif

/* By its number, since assemblers know the name only from Armv8.4 on. */
#define DIT_REGISTER "S3_3_C4_C2_5"
enum { DIT_BIT = 1 << 24 };

bool fsimd_fix_timing(void) {
  if (!has_dit()) return false;
  uint64_t mode;
  __asm__ volatile("mrs %0, " DIT_REGISTER : "=r"(mode));
  if (mode & DIT_BIT) return false;
  /* The barriers keep later instructions from starting under the old mode. */
  __asm__ volatile("msr " DIT_REGISTER ", %0\ndsb nsh\nisb" : : "r"((uint64_t)DIT_BIT) : "memory");
  return true;
}

void fsimd_release_timing(void) { __asm__ volatile("msr " DIT_REGISTER ", xzr" : : : "memory"); }
#endif
