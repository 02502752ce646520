/* Eight Keccak states in 25 of the 32 registers. With three-input logic a round is 90 operations.
 */
#include "backends/avx512/keccak_steps.h"
#include "backends/avx512/keccak_x8.h"

/* Compilers spend moves at the end of each turn to put the lanes back in their registers. */
enum { ROUNDS_PER_TURN = 4 };

INLINE void round_in_registers(vu64 a[KECCAK_LANES], uint64_t constant) {
  vu64 parity[5];
  UNROLL for (size_t x = 0; x < 5; x++) {
    parity[x] = xor3(xor3(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
  }
  UNROLL for (size_t x = 0; x < 5; x++) {
    const vu64 right = vu64_rotate(parity[(x + 1) % 5], 1);
    UNROLL for (size_t i = x; i < KECCAK_LANES; i += 5) a[i] =
        xor3(a[i], parity[(x + 4) % 5], right);
  }
  vu64 moved[5][5];
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    const size_t y = i / 5, x = i % 5;
    moved[y][x] = i == 0 ? a[0] : vu64_rotate(a[keccak_source[y][x]], keccak_rotation[y][x]);
  }
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    const vu64 *row = moved[i / 5];
    a[i] = chi(row[i % 5], row[(i + 1) % 5], row[(i + 2) % 5]);
  }
  a[0] ^= constant;
}

void keccak_permute_x8(keccak_x4 *first, keccak_x4 *second) {
  vu64 a[KECCAK_LANES];
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    const __m256i low = _mm256_loadu_si256((const __m256i *)first->lanes[i]);
    const __m256i high = _mm256_loadu_si256((const __m256i *)second->lanes[i]);
    a[i] = (vu64)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
  }
  for (size_t round = 0; round < 24; round += ROUNDS_PER_TURN) {
    UNROLL for (size_t i = 0; i < ROUNDS_PER_TURN; i++)
        round_in_registers(a, fsimd_keccak_round_constants[round + i]);
  }
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    const __m512i both = (__m512i)a[i];
    _mm256_storeu_si256((__m256i *)first->lanes[i], _mm512_castsi512_si256(both));
    _mm256_storeu_si256((__m256i *)second->lanes[i], _mm512_extracti64x4_epi64(both, 1));
  }
}

/* Without the VL extension, rotations and three-input logic exist only at full width. */
void keccak_permute_x4(keccak_x4 *states) { keccak_permute_x8(states, states); }
