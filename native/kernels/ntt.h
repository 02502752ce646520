/* Arithmetic modulo q and x^n + 1, for logn = 9 or 10. Value j of a transform is the polynomial at
 * psi^(2 rev(j) + 1), with no Montgomery factor. Every output is centred, in [-6144, 6144], so
 * backends agree on each bit. Nothing needs alignment. */
#pragma once

#include "core/base.h"

#define ntt_forward OWN(ntt_forward)
#define ntt_inverse OWN(ntt_inverse)
#define ntt_invert OWN(ntt_invert)
#define ntt_multiply OWN(ntt_multiply)

/* In place, for |a| <= q. */
void ntt_forward(int16_t *a, unsigned logn);
void ntt_inverse(int16_t *a, unsigned logn);

/* Value by value, for |a| <= q and a centred b. `out` may be either input. */
void ntt_multiply(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn);

/* out = 1/a for a centred a, in another buffer. Returns a secret word that is nonzero, with `out`
 * meaningless, if some value of a is 0. */
uint32_t ntt_invert(int16_t *out, const int16_t *a, unsigned logn);

/* 1/n mod q, centred: q - 1 is a multiple of n. */
INLINE int16_t ntt_inverse_of_degree(unsigned logn) { return (int16_t)-((Q - 1) >> logn); }

INLINE void assert_within(const int16_t *a, unsigned logn, int bound) {
  for (size_t i = 0; i < (size_t)1 << logn; i++) ASSERT(a[i] >= -bound && a[i] <= bound);
}
