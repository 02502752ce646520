/* The four steps of core/complex.h that signing spends its time in. A step unpacks its operands
 * once, rounds each operation as the hardware does, and packs only its results. Code that follows
 * this header uses them in place of their namesakes.
 *
 * They give the same bits, up to the sign of a zero, if the parts of w and l are below 2^32 and
 * every value is 0 or between 2^-900 and 2^900. Falcon's are far inside that. The butterflies also
 * pass on an operand that is not finite, which a key can cause before it is refused. */
#pragma once

#include "core/complex.h"

#define unpacked_adjust OWN(unpacked_adjust)
#define unpacked_merge OWN(unpacked_merge)
#define unpacked_unmerge OWN(unpacked_unmerge)

void unpacked_merge(cplx *x, cplx *y, cplx w);
/* Both results are halved, 0 or 1 times. */
void unpacked_unmerge(cplx *x, cplx *y, cplx w, int halvings);
cplx unpacked_adjust(cplx t0, cplx t1, cplx z1, cplx l);

#define cplx_merge unpacked_merge
#define cplx_unmerge(x, y, w) unpacked_unmerge(x, y, w, 0)
#define cplx_split(x, y, w) unpacked_unmerge(x, y, w, 1)
#define cplx_adjust unpacked_adjust
