/* Single residues modulo q, without division or branches. */
#pragma once

#include "core/secret.h"

/* 15, hidden. A compiler that knew the shift which spreads a sign could choose a branch or a
 * select; hiding the count, not the value, still lets it vectorize. gcc needs it taken before the
 * loop. */
INLINE unsigned sign_shift16(void) { return barrier32(15) & 15; }

/* The centred residue, for |x| <= 3q/2. */
INLINE int16_t modq_centre_by(int16_t x, unsigned sign_shift) {
  const int16_t above = (int16_t)((int16_t)(HALF_Q - x) >> sign_shift),
                below = (int16_t)((int16_t)(x + HALF_Q) >> sign_shift);
  return (int16_t)(x - (above & Q) + (below & Q));
}
INLINE int16_t modq_centre_near(int16_t x) { return modq_centre_by(x, sign_shift16()); }

/* A residue within 0.9 q of zero, for |x| <= 2^27. 21844 is 2^28/q, rounded. */
INLINE int16_t modq_shrink(int32_t x) {
  const int32_t quotient = (int32_t)((uint32_t)(x >> 11) * 21844U + (1U << 16)) >> 17;
  return (int16_t)((uint32_t)x - (uint32_t)quotient * Q);
}
