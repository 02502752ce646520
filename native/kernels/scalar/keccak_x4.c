/* Four Keccak states, one after the other. */
#include "kernels/keccak.h"

void keccak_permute_x4(keccak_x4 *states) {
  for (size_t stream = 0; stream < 4; stream++) {
    uint64_t lanes[KECCAK_LANES];
    for (size_t i = 0; i < KECCAK_LANES; i++) lanes[i] = states->lanes[i][stream];
    keccak_permute(lanes);
    for (size_t i = 0; i < KECCAK_LANES; i++) states->lanes[i][stream] = lanes[i];
  }
}
