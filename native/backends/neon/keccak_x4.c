/* Four Keccak states as two pairs in vectors. One round of all four, compiled by clang 19, with the
 * cycles of llvm-mca's static model of Cortex-A72:
 *
 *                                                  instructions   cycles
 *   two pairs in vectors                                    373      170
 *   hybrid: one pair beside two scalar states               502      196
 *   the same, instruction by instruction in turn            475      192
 *   four scalar states                                      584      254
 *
 * The hybrid fills more pipes, but this core dispatches only three operations a cycle. On a wider
 * one without SHA3, such as Neoverse N1, the model prefers the hybrid. */
#include "backends/neon/keccak_pair.h"

void keccak_permute_x4(keccak_x4 *states) {
  for (size_t pair = 0; pair < 2; pair++) keccak_in_registers((uint64_t *)states + 2 * pair, 4);
}
