/* The contract of the `butterflies` kernel: the steps that scalar FFT code spends its time in. Each
 * gives the bits of its formula in the operations of kernels/complex.h.
 *
 *   cplx_merge(&x, &y, w)         (x + y w, x - y w)              the forward FFT, and mergefft
 *   cplx_unmerge(&x, &y, w)       (x + y, (x - y) conj(w))        the inverse FFT
 *   cplx_split(&x, &y, w)         half of cplx_unmerge            splitfft
 *   cplx_adjust(t0, t1, z1, l)    t0 + (t1 - z1) l                a tree node's second target */
#pragma once

#include "kernels/complex.h"

#include FSIMD_KERNEL_BUTTERFLIES
