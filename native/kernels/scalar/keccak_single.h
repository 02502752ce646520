/* Keccak's rounds on one state in 64-bit integers. A single state gains nothing from vectors. */
#pragma once

#include "core/secret.h"
#include "kernels/keccak.h"

typedef uint64_t lane;
INLINE lane lane_load(const uint64_t *word) { return *word; }
INLINE void lane_store(uint64_t *word, lane value) { *word = value; }
INLINE lane lane_rotate(lane value, unsigned bits) { return value << bits | value >> (64 - bits); }
INLINE lane lane_andnot(lane a, lane b) { return ~a & b; }

#include "kernels/keccak_rounds.h"

/* The barrier keeps the copy out of vector registers: a wide load of narrow stores stalls. */
INLINE void copy_lanes(uint64_t *to, const uint64_t *from) {
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) to[i] = barrier64(from[i]);
}

/* Working on a copy at a known place frees a register, which is worth more than the copying. */
INLINE void keccak_permute_in(uint64_t *lanes, uint64_t scratch[2][KECCAK_LANES], bool in_memory) {
  copy_lanes(scratch[0], lanes);
  keccak_rounds(scratch[0], scratch[1], 1, in_memory);
  copy_lanes(lanes, scratch[0]);
}
