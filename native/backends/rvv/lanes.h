/* Vectors whose length is known only at run time. `vl` is always the number of lanes in use.
 *
 * backend.json turns V on as one more feature. A second -march would replace the user's, and with
 * it Zba, Zbb and whatever else that names. */
#pragma once

#include <riscv_vector.h>

#include "core/base.h"

// NOLINTBEGIN(bugprone-reserved-identifier): scheme/ includes this, beyond our .clang-tidy.

typedef vfloat64m1_t vreal;

/* For a power of two, the result is a power of two that divides it. */
INLINE size_t real_lanes(size_t wanted) { return __riscv_vsetvl_e64m1(wanted); }

INLINE vreal vreal_load(const double *from, size_t vl) { return __riscv_vle64_v_f64m1(from, vl); }
INLINE vuint64m1_t lane_numbers(size_t vl) { return __riscv_vid_v_u64m1(vl); }

/* Each of these takes a vector or a double as its second operand. */
#define vreal_add __riscv_vfadd
#define vreal_sub __riscv_vfsub
#define vreal_mul __riscv_vfmul

// NOLINTEND(bugprone-reserved-identifier)
