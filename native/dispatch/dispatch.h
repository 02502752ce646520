/* Picks a backend for each call. The build lists them, best first, as a macro:
 *
 *   -DFSIMD_EACH_BACKEND(X,name)=X(avx2,name)X(sse2,name)
 *
 * The first that the processor can run is taken, and the last one in any case. */
#pragma once

#include "core/secret.h"
#include "dispatch/timing_mode.h"

#define ONE_MORE(backend, name) +1
#define BACKEND_COUNT (0 FSIMD_EACH_BACKEND(ONE_MORE, ))

/* The chosen backend's place in the list. */
#if BACKEND_COUNT > 1
unsigned fsimd_backend_index(void);
#else
INLINE unsigned fsimd_backend_index(void) { return 0; }
#endif

#define DECLARE_IN(backend, name) extern type_of_##name IN_BACKEND(backend, name);
#define ADDRESS_OF(backend, name) &IN_BACKEND(backend, name),

/* Defines `table`: the address of each backend's own `name`, whose type is `type`. Each public
 * function has a table of its own, so that a linker can drop the ones that a program never calls.
 */
#define BACKEND_TABLE(table, type, name) \
  typedef type type_of_##name;           \
  FSIMD_EACH_BACKEND(DECLARE_IN, name)   \
  static type *const table[] = {FSIMD_EACH_BACKEND(ADDRESS_OF, name)}

/* The body of the public function `public`, which the chosen backend's `entry` does. */
#define FORWARD(public, entry, ...)                  \
  BACKEND_TABLE(entries, __typeof__(public), entry); \
  return entries[fsimd_backend_index()](__VA_ARGS__)

/* The same for a call that handles secrets: afterwards, the stack that it used is wiped. The
 * volatile address keeps the call from being inlined above the wiped region. */
#define FORWARD_SECRET(public, entry, ...)                              \
  BACKEND_TABLE(entries, __typeof__(public), entry);                    \
  __typeof__(public) *volatile chosen = entries[fsimd_backend_index()]; \
  const bool mode_was_set = fsimd_fix_timing();                         \
  const fsimd_status result = fsimd_wipe_stack(chosen(__VA_ARGS__));    \
  if (mode_was_set) fsimd_release_timing();                             \
  return result

/* Returns its argument. */
fsimd_status fsimd_wipe_stack(fsimd_status status);
