#include "backends/rv64/keccak_strided.h"
#include "core/tables.h"

void keccak_permute(uint64_t lanes[KECCAK_LANES]) {
  keccak_permute_strided(lanes, sizeof *lanes, fsimd_keccak_round_constants);
}
