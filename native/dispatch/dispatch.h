/* Picks a backend for each call. The build names up to three, best first, as FSIMD_BACKEND_0 to
 * FSIMD_BACKEND_2. The last one must run on every processor of its architecture. */
#pragma once

#include "core/secret.h"

#ifdef FSIMD_BACKEND_1
#ifndef FSIMD_BACKEND_2
#define FSIMD_BACKEND_2 FSIMD_BACKEND_1
#endif
#define FSIMD_DISPATCHES
/* 0, 1 or 2. */
unsigned fsimd_backend_index(void);
#else
#define FSIMD_BACKEND_1 FSIMD_BACKEND_0
#define FSIMD_BACKEND_2 FSIMD_BACKEND_0
INLINE unsigned fsimd_backend_index(void) { return 0; }
#endif

/* Declares each backend's function `name`, and picks among them. */
#define DECLARE_IN_BACKENDS(type, name)                                             \
  extern type IN_BACKEND(FSIMD_BACKEND_0, name), IN_BACKEND(FSIMD_BACKEND_1, name), \
      IN_BACKEND(FSIMD_BACKEND_2, name)
#define CHOSEN(name)                                                \
  (fsimd_backend_index() == 0   ? IN_BACKEND(FSIMD_BACKEND_0, name) \
   : fsimd_backend_index() == 1 ? IN_BACKEND(FSIMD_BACKEND_1, name) \
                                : IN_BACKEND(FSIMD_BACKEND_2, name))

/* The body of a public function. */
#define FORWARD(name, ...)                                     \
  DECLARE_IN_BACKENDS(__typeof__(fsimd_##name), entry_##name); \
  return CHOSEN(entry_##name)(__VA_ARGS__)

/* The same for a call that handles secrets: afterwards, the stack that it used is wiped. The
 * volatile address keeps the call from being inlined above the wiped region. */
#define FORWARD_SECRET(name, ...)                                  \
  DECLARE_IN_BACKENDS(__typeof__(fsimd_##name), entry_##name);     \
  __typeof__(fsimd_##name) *volatile entry = CHOSEN(entry_##name); \
  return fsimd_wipe_stack(entry(__VA_ARGS__))

/* Returns its argument. */
fsimd_status fsimd_wipe_stack(fsimd_status status);
