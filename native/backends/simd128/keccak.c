/* A WebAssembly engine has few registers to give, and a static scratch area needs none for its
 * address. That is a fifth faster, and safe, since a module has one thread. */
#include "kernels/scalar/keccak_single.h"

void keccak_permute(uint64_t lanes[KECCAK_LANES]) {
  static uint64_t scratch[2][KECCAK_LANES];
  keccak_permute_in(lanes, scratch, true);
  /* Engines call out of line for memory.fill, so these stores must stay stores. */
  typedef uint64_t lane_pair __attribute__((vector_size(16), aligned(8)));
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++)((volatile lane_pair *)scratch)[i] =
      (lane_pair){0};
}
