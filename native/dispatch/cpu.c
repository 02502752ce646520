/* Which of the build's backends this processor can run. */
#include "dispatch/dispatch.h"

#define NAME_OF(backend, unused) #backend,
static const char *const names[] = {FSIMD_EACH_BACKEND(NAME_OF, )};

const char *fsimd_backend(void) { return names[fsimd_backend_index()]; }

#if BACKEND_COUNT > 1
#include "dispatch/features.h"

#define TEST_OF(backend, unused) runs_##backend,

static unsigned first_that_runs(void) {
  static bool (*const runs[])(void) = {FSIMD_EACH_BACKEND(TEST_OF, )};
  unsigned index = 0;
  while (index < BACKEND_COUNT - 1 && !runs[index]()) index++;
  return index;
}

/* Threads that race here store the same value. */
unsigned fsimd_backend_index(void) {
  static unsigned index_plus_one;
  unsigned known = __atomic_load_n(&index_plus_one, __ATOMIC_RELAXED);
  if (UNLIKELY(known == 0)) {
    known = first_that_runs() + 1;
    __atomic_store_n(&index_plus_one, known, __ATOMIC_RELAXED);
  }
  return known - 1;
}
#endif
