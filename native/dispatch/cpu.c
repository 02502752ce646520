/* Which of the build's backends this processor can run. */
#include "dispatch/dispatch.h"

static const char *const names[3] = {STRINGIFY(FSIMD_BACKEND_0), STRINGIFY(FSIMD_BACKEND_1),
                                     STRINGIFY(FSIMD_BACKEND_2)};

const char *fsimd_backend(void) { return names[fsimd_backend_index()]; }

#ifdef FSIMD_DISPATCHES
#include "dispatch/features.h"

/* The library's only mutable global. Threads that race here store the same value. */
unsigned fsimd_backend_index(void) {
  static unsigned index_plus_one;
  unsigned known = __atomic_load_n(&index_plus_one, __ATOMIC_RELAXED);
  if (UNLIKELY(known == 0)) {
    known = RUNS(FSIMD_BACKEND_0) ? 1 : RUNS(FSIMD_BACKEND_1) ? 2 : 3;
    __atomic_store_n(&index_plus_one, known, __ATOMIC_RELAXED);
  }
  return known - 1;
}
#endif
