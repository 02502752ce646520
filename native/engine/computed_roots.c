/* The NTT's roots for the WebAssembly modules, which work them out when they start. */
#include "core/modq.h"
#include "core/tables.h"

#ifdef FSIMD_COMPUTED_ROOTS
/* With a value, it lies among the variables that an exception restores, not those that it wipes. */
int16_t fsimd_ntt_roots[MAX_N] = {1};

void fsimd_compute_ntt_roots(void) {
  int16_t power = 1;
  NO_UNROLL for (size_t exponent = 0; exponent < MAX_N; exponent++) {
    size_t reversed = 0;
    NO_UNROLL for (size_t bit = 0; bit < MAX_LOGN; bit++) reversed =
        2 * reversed + (exponent >> bit & 1);
    fsimd_ntt_roots[reversed] = power;
    power = modq_centre_near(modq_shrink(7 * power));
  }
}
#endif
