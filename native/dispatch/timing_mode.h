/* Arm promises that an instruction's time does not depend on its data only while PSTATE.DIT is set,
 * and on some Apple cores the bit also stops a prefetcher that follows data. It belongs to the
 * thread, so each call that handles secrets sets it and puts it back.
 *
 * Only the system can say whether a processor has the bit. Elsewhere, the compiler's target must
 * promise it, by -DFSIMD_HAS_DIT. Other architectures have no such switch that a program can reach.
 */
#pragma once

#include "core/base.h"

#if defined(__aarch64__) && \
    (defined(FSIMD_HAS_DIT) || (__STDC_HOSTED__ && (defined(__linux__) || defined(__APPLE__))))
#define FSIMD_SETS_DIT

/* Says whether it changed the mode. Only then is the second call due. */
bool fsimd_fix_timing(void);
void fsimd_release_timing(void);
#else
INLINE bool fsimd_fix_timing(void) { return false; }
INLINE void fsimd_release_timing(void) {}
#endif
