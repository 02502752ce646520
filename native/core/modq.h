/* Single residues modulo q, without division or branches. */
#pragma once

#include "core/base.h"

/* The centred residue, for |x| <= 3q/2. */
INLINE int16_t modq_centre_near(int16_t x) {
  const int16_t above = (int16_t)(HALF_Q - x) >> 15, below = (int16_t)(x + HALF_Q) >> 15;
  return (int16_t)(x - (above & Q) + (below & Q));
}

/* A residue within 0.9 q of zero, for |x| <= 2^27. 21844 is 2^28/q, rounded. */
INLINE int16_t modq_shrink(int32_t x) {
  const int32_t quotient = (int32_t)((uint32_t)(x >> 11) * 21844U + (1U << 16)) >> 17;
  return (int16_t)((uint32_t)x - (uint32_t)quotient * Q);
}
