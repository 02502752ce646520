/* Single residues modulo q, without division or branches. */
#pragma once

#include "core/secret.h"

/* -1 for a negative x, else 0. A compiler that knew the shift could choose a branch or a select;
 * hiding the count, not the value, still lets it vectorize the loop around this. */
INLINE int16_t sign_mask16(int16_t x) { return (int16_t)(x >> (barrier32(15) & 15)); }

/* The centred residue, for |x| <= 3q/2. */
INLINE int16_t modq_centre_near(int16_t x) {
  const int16_t above = sign_mask16((int16_t)(HALF_Q - x)),
                below = sign_mask16((int16_t)(x + HALF_Q));
  return (int16_t)(x - (above & Q) + (below & Q));
}

/* A residue within 0.9 q of zero, for |x| <= 2^27. 21844 is 2^28/q, rounded. */
INLINE int16_t modq_shrink(int32_t x) {
  const int32_t quotient = (int32_t)((uint32_t)(x >> 11) * 21844U + (1U << 16)) >> 17;
  return (int16_t)((uint32_t)x - (uint32_t)quotient * Q);
}
