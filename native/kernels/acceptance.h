/* The contract of the `acceptance` kernel: SamplerZ (Algorithm 15) over the two queues.
 *
 *   cplx sample_pair(sampler *, cplx centre, tree_leaf)     a leaf's two samples; centres below
 * 2^30
 *
 * It is a header, so that it inlines into the lowest levels of the tree walk. */
#pragma once

#include "kernels/complex.h"
#include "kernels/exponential.h"
#include "kernels/queue.h"

#include FSIMD_KERNEL_ACCEPTANCE
