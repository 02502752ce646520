/* One Keccak state in the general registers. The SHA3 backend uses it too: Neoverse cores run those
 * instructions on one pipe, and llvm-mca gives them 65 cycles a round there, against 40 at most. */
#include "kernels/keccak.h"

typedef uint64_t lane;
#define lane_load(word) (*(word))
#define lane_store(word, value) (*(word) = (value))
#define lane_rotate(value, bits) ((value) << (bits) | (value) >> (64 - (bits)))
#define lane_andnot(a, b) (~(a) & (b))

#include "backends/neon/keccak_in_registers.h"

void keccak_permute(uint64_t lanes[KECCAK_LANES]) { keccak_in_registers(lanes, 1); }
