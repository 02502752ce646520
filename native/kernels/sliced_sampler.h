/* The contract of the `sliced_sampler` kernel, which is BaseSampler for sampler 2. It reads random
 * bits as planes: plane b holds bit b of 128 uniform numbers. docs/sampler.md defines the layout.
 */
#pragma once

#include "kernels/candidate.h"
#include "kernels/chacha.h"
#include "kernels/rcdt.h"

#define sliced_sample_batch OWN(sliced_sample_batch)

/* After the 72 planes, 16 more hold a sign and a prefix for each candidate, in 16-bit halves. */
enum { BATCH_CANDIDATES = 128, BATCH_PLANES = RCDT_BITS + 16 };

typedef uint32_t bit_plane[GROUP_BLOCKS];

void sliced_sample_batch(candidate out[BATCH_CANDIDATES], const bit_plane planes[BATCH_PLANES]);
