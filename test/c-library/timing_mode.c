/* Prints PSTATE.DIT before, during and after a call that handles secrets, from each of its two
 * states. The linker wraps a function that runs within the call. */
#include <falcon_simd.h>
#include <stdio.h>

enum { AT_HWCAP = 16, BIT = 24 };

static unsigned long reported, during;

static unsigned long mode(void) {
  unsigned long value;
  __asm__ volatile("mrs %0, S3_3_C4_C2_5" : "=r"(value));
  return value >> BIT;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
unsigned long __real_getauxval(unsigned long kind);

/* Not every QEMU that has the bit reports it, so the test says what the system does. */
unsigned long __wrap_getauxval(unsigned long kind) {
  const unsigned long value = __real_getauxval(kind);
  return kind == AT_HWCAP ? (value & ~(1UL << BIT)) | reported << BIT : value;
}

fsimd_status __wrap_fsimd_wipe_stack(fsimd_status status) {
  during = mode();
  return status;
}
/* NOLINTEND(bugprone-reserved-identifier) */

int main(int count, char **args) {
  static fsimd_keygen_workspace workspace;
  static uint8_t public_key[897], secret_key[1281], seed[32];
  reported = args[count - 1][0] == '1';
  for (unsigned long before = 0; before < 2; before++) {
    __asm__ volatile("msr S3_3_C4_C2_5, %0" : : "r"(before << BIT));
    if (fsimd_keygen(&(fsimd_scheme){FSIMD_ROUND3, 512, FSIMD_PADDED}, public_key,
                     sizeof public_key, secret_key, sizeof secret_key, seed, sizeof seed,
                     &workspace) != FSIMD_OK)
      return 1;
    printf("%lu%lu%lu ", before, during, mode());
  }
  return 0;
}
