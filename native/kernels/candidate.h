/* What BaseSampler (Algorithm 12) hands to the acceptance test: a candidate z in [-18, 19], and the
 * leading bits of the uniform number that it will be tested with. docs/sampler.md defines both. */
#pragma once

#include "core/base.h"

enum { PREFIX_BITS = 15, PREFIX_MASK = (1 << PREFIX_BITS) - 1 };

/* -z 2^15 + prefix. BaseSampler gives y >= 0 and a sign bit, for z = -y or y + 1. So -z is y or ~y,
 * and a candidate is y 2^15 XOR the sign-extended 16-bit number (sign, prefix). */
typedef int32_t candidate;

INLINE candidate make_candidate(int32_t z, int32_t prefix) {
  return prefix - z * (1 << PREFIX_BITS);
}
INLINE int32_t candidate_z(candidate c) { return -(c >> PREFIX_BITS); }
INLINE int32_t candidate_y(candidate c) { return c >> PREFIX_BITS ^ c >> 31; }
INLINE int32_t candidate_prefix(candidate c) { return c & PREFIX_MASK; }
