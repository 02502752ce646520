/* Refuses to work on secrets with arithmetic that is not the one operation order. */
#pragma once

#include "core/base.h"

#define check_arithmetic OWN(check_arithmetic)

/* The smallest workspace has this much, once it is aligned. */
enum { SELF_CHECK_MEMORY = 26 * 1024 };
_Static_assert(SELF_CHECK_MEMORY + 63 <= sizeof(fsimd_keygen_workspace),
               "the workspace is too small");

/* Tests the rounding mode, which a program can change at any time. The first call also runs a known
 * answer through this backend's kernels. It takes an aligned workspace, and zeroes what it used. */
fsimd_status check_arithmetic(void *workspace);
