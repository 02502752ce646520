/* Eight Keccak states in 25 of the 32 registers. */
#include <vector.h>

#include "backends/avx512/keccak_x8.h"

typedef vu64 lane;
#define lane_load vu64_load
#define lane_store vu64_store
#define lane_rotate vu64_rotate
#define lane_andnot vu64_andnot
#define KECCAK_ROW_FENCE(out, in) ((void)0)

#include "kernels/keccak_rounds.h"

void keccak_permute_x8(keccak_x4 *first, keccak_x4 *second) {
  lane state[KECCAK_LANES], spare[KECCAK_LANES];
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    const __m256i low = _mm256_loadu_si256((const __m256i *)first->lanes[i]);
    const __m256i high = _mm256_loadu_si256((const __m256i *)second->lanes[i]);
    state[i] = (lane)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
  }
  keccak_rounds((uint64_t *)state, (uint64_t *)spare, VU64_LANES);
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    _mm256_storeu_si256((__m256i *)first->lanes[i], _mm512_castsi512_si256((__m512i)state[i]));
    _mm256_storeu_si256((__m256i *)second->lanes[i],
                        _mm512_extracti64x4_epi64((__m512i)state[i], 1));
  }
}

/* Without the VL extension, rotations and ternary logic exist only at full width. */
void keccak_permute_x4(keccak_x4 *states) { keccak_permute_x8(states, states); }
