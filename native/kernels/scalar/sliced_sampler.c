/* Thirty-two candidates at a time. */
#include "kernels/sliced_sampler.h"

typedef uint32_t slice;
typedef int32_t signed_slice;

#include "kernels/sliced_steps.h"

void sliced_sample_batch(candidate out[BATCH_CANDIDATES], const bit_plane planes[BATCH_PLANES]) {
  NO_UNROLL for (size_t column = 0; column < GROUP_BLOCKS; column++)
      sample_slice(out, planes, column);
}
