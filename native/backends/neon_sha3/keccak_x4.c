/* Four Keccak states as two pairs, with the SHA3 instructions: 66 operations a round. */
#include "backends/neon/keccak_pair.h"

/* clang-format off */
#define CASE(n) case n: return vxarq_u64(a, b, (64 - (n)) % 64);
#define CASES_4(n) CASE(n) CASE(n + 1) CASE(n + 2) CASE(n + 3)
#define CASES_16(n) CASES_4(n) CASES_4(n + 4) CASES_4(n + 8) CASES_4(n + 12)

/* a ^ b, rotated left. The intrinsic takes only a literal; optimization leaves one case. */
INLINE uint64x2_t xor_then_rotate(uint64x2_t a, uint64x2_t b, unsigned bits) {
  switch (bits) {
    CASES_16(0) CASES_16(16) CASES_16(32) CASES_16(48)
    default: __builtin_unreachable();
  }
}
/* clang-format on */

INLINE void sha3_round(uint64x2_t a[KECCAK_LANES], const uint64_t *constant) {
  uint64x2_t parity[5], theta[5], moved[5][5];
  UNROLL for (size_t x = 0; x < 5; x++) {
    parity[x] = veor3q_u64(veor3q_u64(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
  }
  UNROLL for (size_t x = 0; x < 5; x++) {
    theta[x] = vrax1q_u64(parity[(x + 4) % 5], parity[(x + 1) % 5]);
  }
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    const size_t y = i / 5, x = i % 5, source = keccak_source[y][x];
    moved[y][x] = xor_then_rotate(a[source], theta[source % 5], keccak_rotation[y][x]);
  }
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    const uint64x2_t *row = moved[i / 5];
    a[i] = vbcaxq_u64(row[i % 5], row[(i + 2) % 5], row[(i + 1) % 5]);
  }
  a[0] ^= vld1q_dup_u64(constant);
}

void keccak_permute_x4(keccak_x4 *states) {
  for (size_t first = 0; first < 4; first += 2) {
    uint64x2_t a[KECCAK_LANES];
    UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) a[i] = vld1q_u64(&states->lanes[i][first]);
    for (size_t round = 0; round < 24; round++) sha3_round(a, fsimd_keccak_round_constants + round);
    UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) vst1q_u64(&states->lanes[i][first], a[i]);
  }
}
