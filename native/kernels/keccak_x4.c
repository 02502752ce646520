/* Four Keccak states, as many at a time as a vector holds. */
#include <vector.h>

#include "kernels/keccak.h"

typedef vu64 lane;
#define lane_load vu64_load
#define lane_store vu64_store
#define lane_rotate vu64_rotate
#define lane_andnot vu64_andnot

#include "kernels/keccak_rounds.h"

void keccak_permute_x4(keccak_x4 *states) {
  keccak_x4 spare;
  for (size_t first = 0; first < 4; first += VU64_LANES) {
    keccak_rounds((uint64_t *)states + first, (uint64_t *)&spare + first, 4);
  }
}
