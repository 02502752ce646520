/* Four Keccak states, one after the other, each loaded from where it lies. */
#include "backends/rv64/keccak_strided.h"
#include "core/tables.h"

void keccak_permute_x4(keccak_x4 *states) {
  for (size_t stream = 0; stream < 4; stream++) {
    keccak_permute_strided((uint64_t *)states + stream, sizeof states->lanes[0],
                           fsimd_keccak_round_constants);
  }
}
