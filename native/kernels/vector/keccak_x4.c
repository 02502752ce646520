/* Four Keccak states, as many at a time as a vector holds. */
#include "kernels/vector.h"

#include "kernels/keccak.h"

typedef vu64 lane;
#define lane_load vu64_load
#define lane_store vu64_store
#define lane_rotate vu64_rotate
#define lane_andnot vu64_andnot

#include "kernels/keccak_rounds.h"

_Static_assert(VU64_LANES <= 4, "four states do not fill this vector: map another keccak_x4");

void keccak_permute_x4(keccak_x4 *states) {
  keccak_x4 spare;
  for (size_t first = 0; first < 4; first += VU64_LANES) {
    keccak_rounds((uint64_t *)states + first, (uint64_t *)&spare + first, 4, true);
  }
}
