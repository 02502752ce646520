#include "dispatch/dispatch.h"

/* More than the deepest call that handles secrets uses, with room for other compilers. */
#ifndef FSIMD_STACK_WIPE_SIZE
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
/* A microcontroller has little to spare. The deepest call signs in the CT format. */
#define FSIMD_STACK_WIPE_SIZE (2048 + 5 * FSIMD_MAX_DEGREE)
#elif !defined(__OPTIMIZE__)
/* Without optimisation, every inlined vector operation has stack of its own. */
#define FSIMD_STACK_WIPE_SIZE 98304
#else
#define FSIMD_STACK_WIPE_SIZE 16384
#endif
#endif

/* Compilers spill secrets where no wipe of a named variable reaches. */
NOINLINE fsimd_status fsimd_wipe_stack(fsimd_status status) {
  uint8_t stack[FSIMD_STACK_WIPE_SIZE];
  wipe(stack, sizeof stack);
  return status;
}
