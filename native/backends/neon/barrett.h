/* Signed Barrett arithmetic modulo q: Algorithms 3 and 4 of Nguyen and Gaj. A lane holds 2.66 q,
 * and the comments give bounds as multiples of q. */
#pragma once

#include "kernels/vector.h"

/* A centred multiplier b, and 2^15 b / q to within 0.54. */
typedef struct {
  int16x8_t b, ratio;
} multiplier;

/* The paper keeps a second table. One product here serves eight roots: 2^15/q = 2 + 21838/2^15. */
INLINE multiplier multiplier_of(int16x8_t b) {
  return (multiplier){b, vaddq_s16(vshlq_n_s16(b, 1), vqrdmulhq_n_s16(b, 21838))};
}

/* a - t q, in one instruction: the barrier keeps compilers from moving it into the sums around it.
 */
INLINE int16x8_t subtract_multiple(int16x8_t a, int16x8_t t) {
  int16x8_t rest = (int16x8_t)vmlsq_n_u16((uint16x8_t)a, (uint16x8_t)t, Q);
  __asm__("" : "+w"(rest));
  return rest;
}

/* At most 0.5 + 0.203 |a|. */
INLINE int16x8_t barrett_product(int16x8_t a, multiplier m) {
  return subtract_multiple((int16x8_t)vmulq_u16((uint16x8_t)a, (uint16x8_t)m.b),
                           vqrdmulhq_s16(a, m.ratio));
}

/* Centred for |a| <= 2.49, and off by one at most beyond that. 5461 is 2^26/q, rounded. */
INLINE int16x8_t barrett_centre(int16x8_t a) {
  return subtract_multiple(a, vrshrq_n_s16(vqdmulhq_n_s16(a, 5461), 11));
}

/* At most 0.67 for |a| <= 2, in one instruction less. 3 is 2^15/q, rounded. */
INLINE int16x8_t barrett_shrink(int16x8_t a) { return subtract_multiple(a, vqrdmulhq_n_s16(a, 3)); }
