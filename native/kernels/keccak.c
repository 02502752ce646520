/* One Keccak state in 64-bit integers. A single state gains nothing from vectors. */
#include "kernels/keccak.h"

typedef uint64_t lane;
INLINE lane lane_load(const uint64_t *word) { return *word; }
INLINE void lane_store(uint64_t *word, lane value) { *word = value; }
INLINE lane lane_rotate(lane value, unsigned bits) { return value << bits | value >> (64 - bits); }
INLINE lane lane_andnot(lane a, lane b) { return ~a & b; }

#include "kernels/keccak_rounds.h"

void keccak_permute(uint64_t lanes[KECCAK_LANES]) {
  uint64_t spare[KECCAK_LANES];
  keccak_rounds(lanes, spare, 1);
}
