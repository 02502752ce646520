/* With the state in a local copy, native compilers do best when left to place the lanes. */
#include "kernels/scalar/keccak_single.h"

void keccak_permute(uint64_t lanes[KECCAK_LANES]) {
  uint64_t scratch[2][KECCAK_LANES];
  keccak_permute_in(lanes, scratch, false);
}
