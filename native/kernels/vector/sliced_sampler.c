/* A whole plane is one 128-bit vector, whatever the backend's width. */
#include "kernels/sliced_sampler.h"

#include "kernels/vector.h"

typedef uint32_t slice __attribute__((vector_size(sizeof(bit_plane))));
typedef int32_t signed_slice __attribute__((vector_size(sizeof(bit_plane))));

#include "kernels/sliced_steps.h"

void sliced_sample_batch(candidate out[BATCH_CANDIDATES], const bit_plane planes[BATCH_PLANES]) {
  sample_slice(out, planes, 0);
}
