/* Keccak with the state in registers from the first round to the last: AArch64 has 31 general and
 * 32 vector ones. The including file defines what kernels/keccak_rounds.h asks for. */
#pragma once

#include "kernels/keccak_rounds.h"

/* Compilers turn local arrays with constant indices into registers. */
INLINE void keccak_in_registers(uint64_t *state, size_t stride) {
  enum { WORDS = sizeof(lane) / 8 };
  uint64_t copy[KECCAK_LANES * WORDS], spare[KECCAK_LANES * WORDS];
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    lane_store(copy + i * WORDS, lane_load(state + i * stride));
  }
  keccak_rounds(copy, spare, WORDS, false);
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    lane_store(state + i * stride, lane_load(copy + i * WORDS));
  }
}
