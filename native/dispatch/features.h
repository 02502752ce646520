/* runs_NAME() says whether this processor and system can run the backend NAME. */
#pragma once

#include "core/base.h"

static inline bool runs_portable(void) { return true; }
static inline bool runs_integer(void) { return true; }
/* These two cannot ask. A build that lists them is made for a target that has what they need. */
static inline bool runs_cortex_m4(void) { return true; }
static inline bool runs_simd128(void) { return true; }

#if defined(__x86_64__)
#include "dispatch/features_x86.h"
#elif defined(__aarch64__)
#include "dispatch/features_aarch64.h"
#elif defined(__riscv)
#include "dispatch/features_riscv.h"
#endif
