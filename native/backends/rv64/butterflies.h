/* The FFT's steps with the twiddle of an odd block, which is i times that of the even block before
 * it. The products are those of kernels/butterflies.h up to their signs, so one load serves both
 * blocks.
 */
#pragma once

#include "kernels/butterflies.h"

INLINE void merge_turned(cplx *x, cplx *y, cplx w) {
  const cplx product = cplx_mul(*y, w);
  *y = (cplx){x->re + product.im, x->im - product.re};
  *x = (cplx){x->re - product.im, x->im + product.re};
}

INLINE void unmerge_turned(cplx *x, cplx *y, cplx w) {
  const cplx turned = {x->im - y->im, y->re - x->re};
  *x = cplx_add(*x, *y);
  *y = cplx_mul_conj(turned, w);
}

/* The step of the block with this number, given the twiddle of the even block of its pair. */
INLINE void block_step(cplx *x, cplx *y, cplx w, size_t block, bool inverse) {
  if (block % 2 == 0) {
    inverse ? cplx_unmerge(x, y, w) : cplx_merge(x, y, w);
  } else {
    inverse ? unmerge_turned(x, y, w) : merge_turned(x, y, w);
  }
}
