/* For backends with sixteen registers of 128 bits, as AVX-512F has too. V8 does all of a block's
 * loads first, and gcc reorders the steps, so 72 planes at once would be spilled. Here a few planes
 * stay in registers while the entries pass by. */
#include "kernels/sliced_sampler.h"

#include "kernels/vector.h"

typedef uint32_t slice __attribute__((vector_size(sizeof(bit_plane))));
typedef int32_t signed_slice __attribute__((vector_size(sizeof(bit_plane))));

#include "kernels/sliced_steps.h"

enum { PLANES_AT_ONCE = 12 };

NOINLINE void sliced_sample_batch(candidate out[BATCH_CANDIDATES],
                                  const bit_plane planes[BATCH_PLANES]) {
  slice reaches[RCDT_ENTRIES];
  volatile slice *so_far = reaches;
  UNROLL for (size_t first = 0; first < RCDT_BITS; first += PLANES_AT_ONCE) {
    slice u[PLANES_AT_ONCE];
    planes = hide_address(planes);
    UNROLL for (size_t i = 0; i < PLANES_AT_ONCE; i++) u[i] = load_slice(planes, first + i, 0);
    UNROLL for (size_t k = 0; k < RCDT_ENTRIES; k++) {
      if (first >= entry_length(k)) continue;
      slice value = first == 0 ? ~(slice){0} : so_far[k];
      UNROLL for (size_t i = 0; i < PLANES_AT_ONCE; i++) {
        if (first + i < entry_length(k))
          value = entry_has_bit(k, first + i) ? value & u[i] : value | u[i];
      }
      so_far[k] = value;
    }
  }
  write_candidates(out, hide_address(reaches), planes, 0);
}
