/* BaseSampler with the borrow chain of the vectorized-Falcon paper's Algorithm 10. The last borrow
 * is added as a carry, so no secret mask decides which lanes an instruction touches. */
#include "kernels/base_sampler.h"

#include "backends/rvv/lanes.h"

enum { FULL_TAILS = BLOCK_CANDIDATES - ROW_CANDIDATES };

typedef vuint32m2_t words;

INLINE words load_words(const uint32_t *from, size_t vl) { return __riscv_vle32_v_u32m2(from, vl); }

INLINE words entries_above(words high, words middle, words low, size_t vl) {
  words count = __riscv_vmv_v_x_u32m2(0, vl);
  UNROLL for (size_t k = 0; k < RCDT_ENTRIES; k++) {
    vbool16_t borrow = __riscv_vmsbc(low, rcdt[k].low, vl);
    borrow = __riscv_vmsbc(middle, rcdt[k].middle, borrow, vl);
    borrow = __riscv_vmsbc(high, rcdt[k].high, borrow, vl);
    count = __riscv_vadc(count, 0, borrow, vl);
  }
  return count;
}

/* Bits 0 to 23 of each word are a candidate's tail. Every vector unit holds a row. */
INLINE void gather_tails(uint32_t *tails, const uint32_t *rows) {
  const size_t vl = ROW_CANDIDATES;
  words last = __riscv_vmv_v_x_u32m2(0, vl);
  UNROLL for (size_t row = 0; row < BLOCK_ROWS - 1; row++) {
    const words whole = load_words(rows + row * vl, vl);
    __riscv_vse32(tails + row * vl, whole, vl);
    if (row < 3)
      last = __riscv_vor(last, __riscv_vsll(__riscv_vsrl(whole, 24, vl), 8 * row, vl), vl);
  }
  __riscv_vse32(tails + FULL_TAILS, last, vl);
}

void base_sample_block(candidate out[BLOCK_CANDIDATES], const keccak_x4 *block) {
  const uint32_t *rows = (const uint32_t *)block;
  uint32_t tails[BLOCK_CANDIDATES];
  gather_tails(tails, rows + TAIL_LANE * ROW_CANDIDATES);
  for (size_t i = 0, vl; i < BLOCK_CANDIDATES; i += vl) {
    vl = __riscv_vsetvl_e32m2(BLOCK_CANDIDATES - i);
    const words tail = load_words(tails + i, vl);
    const words middle = load_words(rows + MIDDLE_LANE * ROW_CANDIDATES + i, vl);
    const words y =
        entries_above(__riscv_vand(tail, 0x1ff, vl), __riscv_vand(middle, 0x7fffffff, vl),
                      load_words(rows + LOW_LANE * ROW_CANDIDATES + i, vl), vl);
    const vint32m2_t sign = __riscv_vsra(__riscv_vreinterpret_i32m2(middle), 31, vl);
    const vint32m2_t minus_z = __riscv_vxor(__riscv_vreinterpret_i32m2(y), sign, vl);
    const words leading = __riscv_vsrl(__riscv_vsll(tail, 8, vl), 32 - PREFIX_BITS, vl);
    __riscv_vse32(out + i,
                  __riscv_vor(__riscv_vsll(minus_z, PREFIX_BITS, vl),
                              __riscv_vreinterpret_i32m2(leading), vl),
                  vl);
  }
}
