/* Four Keccak states in the vector registers, or two at a time where a vector holds no more. V has
 * no rotation and no and-not, so a round takes as many instructions as RV64GC's, but for all
 * states. The vectorized-Falcon paper keeps to scalar code, which one core, the X60, runs as fast.
 */
#include "backends/rv64/keccak_strided.h"
#include "backends/rvv/lanes.h"
#include "core/tables.h"

typedef vuint64m1_t lane;

#define LANE_BIT(index) | 1 << (index)
enum { STREAMS = 4, NEGATED_LANES = 0 KECCAK_NEGATED_LANES(LANE_BIT) };

/* An output of chi is a ^ (b & c), but for these changes. */
enum { CHI_OR = 1, CHI_NOT_A = 2, CHI_NOT_B = 4, CHI_NOT_C = 8 };
static const uint8_t negated_chi[5][5] = {{CHI_OR, CHI_OR | CHI_NOT_B, 0, CHI_OR, 0},
                                          {CHI_OR, 0, CHI_OR | CHI_NOT_C, CHI_OR, 0},
                                          {CHI_OR, 0, CHI_NOT_B, CHI_OR | CHI_NOT_A, 0},
                                          {0, CHI_OR, CHI_OR | CHI_NOT_B, CHI_NOT_A, CHI_OR},
                                          {CHI_NOT_B, CHI_OR | CHI_NOT_A, 0, CHI_OR, 0}};

/* Vectors cannot form arrays, but their addresses can. Unrolling resolves them. */
#define FIVE_LANES(name) name##0, name##1, name##2, name##3, name##4
#define FIVE_ADDRESSES(name) &name##0, &name##1, &name##2, &name##3, &name##4

INLINE lane rotate(lane value, unsigned bits, size_t vl) {
  return __riscv_vor(__riscv_vsll(value, bits, vl), __riscv_vsrl(value, 64 - bits, vl), vl);
}

INLINE void keccak_theta(lane *const *state, size_t vl) {
  lane FIVE_LANES(column);
  lane *const parity[5] = {FIVE_ADDRESSES(column)};
  UNROLL for (size_t x = 0; x < 5; x++) {
    *parity[x] = *state[x];
    UNROLL for (size_t y = 1; y < 5; y++) * parity[x] =
        __riscv_vxor(*parity[x], *state[x + 5 * y], vl);
  }
  /* In steps of two, each column after the first is the last to need one of the parities. */
  UNROLL for (size_t step = 0; step < 5; step++) {
    const size_t x = 2 * step % 5;
    const lane effect = __riscv_vxor(*parity[(x + 4) % 5], rotate(*parity[(x + 1) % 5], 1, vl), vl);
    UNROLL for (size_t y = 0; y < 5; y++) * state[x + 5 * y] =
        __riscv_vxor(*state[x + 5 * y], effect, vl);
  }
}

/* pi is one cycle through 24 lanes, along which rho rotates by the triangular numbers. */
INLINE void keccak_rho_pi(lane *const *state, size_t vl) {
  lane moving = *state[1];
  size_t x = 1, y = 0;
  UNROLL for (unsigned step = 1; step < KECCAK_LANES; step++) {
    const size_t row = (2 * x + 3 * y) % 5;
    x = y;
    y = row;
    const lane displaced = *state[x + 5 * y];
    *state[x + 5 * y] = rotate(moving, step * (step + 1) / 2 % 64, vl);
    moving = displaced;
  }
}

INLINE lane negate_if(bool negates, lane value, size_t vl) {
  return negates ? __riscv_vnot(value, vl) : value;
}

INLINE void keccak_chi(lane *const *row, size_t y, size_t vl) {
  lane FIVE_LANES(before);
  lane *const in[5] = {FIVE_ADDRESSES(before)};
  UNROLL for (size_t x = 0; x < 5; x++) * in[x] = *row[x];
  UNROLL for (size_t x = 0; x < 5; x++) {
    const unsigned form = negated_chi[y][x];
    const lane b = negate_if(form & CHI_NOT_B, *in[(x + 1) % 5], vl);
    const lane c = negate_if(form & CHI_NOT_C, *in[(x + 2) % 5], vl);
    const lane mixed = form & CHI_OR ? __riscv_vor(b, c, vl) : __riscv_vand(b, c, vl);
    *row[x] = __riscv_vxor(negate_if(form & CHI_NOT_A, *in[x], vl), mixed, vl);
  }
}

INLINE bool is_negated(size_t index) { return NEGATED_LANES >> index & 1; }

INLINE void permute_streams(uint64_t *words, size_t vl) {
  lane FIVE_LANES(a), FIVE_LANES(b), FIVE_LANES(c), FIVE_LANES(d), FIVE_LANES(e);
  lane *const state[KECCAK_LANES] = {FIVE_ADDRESSES(a), FIVE_ADDRESSES(b), FIVE_ADDRESSES(c),
                                     FIVE_ADDRESSES(d), FIVE_ADDRESSES(e)};
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    *state[i] = negate_if(is_negated(i), __riscv_vle64_v_u64m1(words + i * STREAMS, vl), vl);
  }
  for (size_t round = 0; round < 24; round++) {
    keccak_theta(state, vl);
    keccak_rho_pi(state, vl);
    UNROLL for (size_t y = 0; y < 5; y++) keccak_chi(state + 5 * y, y, vl);
    a0 = __riscv_vxor(a0, fsimd_keccak_round_constants[round], vl);
  }
  UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) {
    __riscv_vse64(words + i * STREAMS, negate_if(is_negated(i), *state[i], vl), vl);
  }
}

void keccak_permute_x4(keccak_x4 *states) {
  for (size_t first = 0, vl = real_lanes(STREAMS); first < STREAMS; first += vl) {
    permute_streams((uint64_t *)states + first, vl);
  }
}
