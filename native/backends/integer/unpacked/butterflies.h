/* kernels/butterflies.h for software floating point. A step unpacks its operands once, rounds each
 * operation as the hardware does, and packs only its results.
 *
 * They give the same bits, up to the sign of a zero, if the parts of w and l are below 2^32 and
 * every value is 0 or between 2^-900 and 2^900. Falcon's are far inside that. The butterflies also
 * pass on an operand that is not finite, which a key can cause before it is refused. */
#pragma once

#include "kernels/complex.h"

#define unpacked_adjust OWN(unpacked_adjust)
#define unpacked_merge OWN(unpacked_merge)
#define unpacked_unmerge OWN(unpacked_unmerge)

void unpacked_merge(cplx *x, cplx *y, cplx w);
/* Both results are halved, 0 or 1 times. */
void unpacked_unmerge(cplx *x, cplx *y, cplx w, int halvings);
cplx unpacked_adjust(cplx t0, cplx t1, cplx z1, cplx l);

INLINE void cplx_merge(cplx *x, cplx *y, cplx w) { unpacked_merge(x, y, w); }
INLINE void cplx_unmerge(cplx *x, cplx *y, cplx w) { unpacked_unmerge(x, y, w, 0); }
INLINE void cplx_split(cplx *x, cplx *y, cplx w) { unpacked_unmerge(x, y, w, 1); }
INLINE cplx cplx_adjust(cplx t0, cplx t1, cplx z1, cplx l) {
  return unpacked_adjust(t0, t1, z1, l);
}
