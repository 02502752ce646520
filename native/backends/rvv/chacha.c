/* ChaCha20 with one block in each lane, up to sixteen. */
#include "kernels/chacha.h"

#include "backends/rvv/lanes.h"

typedef vuint32m1_t word;

enum { MOST_BLOCKS = (1 + CHACHA_MOST_EXTRA) * GROUP_BLOCKS };

/* Vectors cannot form arrays, but their addresses can. Unrolling resolves them. */
#define FOUR_WORDS(name) name##0, name##1, name##2, name##3
#define FOUR_ADDRESSES(name) &name##0, &name##1, &name##2, &name##3

/* As in kernels/chacha_rounds.h, whose operators these vectors lack. V has no rotation. */
INLINE void chacha_round(word *const *x, size_t slant, size_t vl) {
  static const uint8_t rotations[4] = {16, 12, 8, 7};
  UNROLL for (size_t step = 0; step < 4; step++) {
    UNROLL for (size_t i = 0; i < 4; i++) {
      const size_t a = i, b = 4 + (i + slant) % 4, c = 8 + (i + 2 * slant) % 4,
                   d = 12 + (i + 3 * slant) % 4;
      const size_t sum = step % 2 ? c : a, term = step % 2 ? d : b, mixed = step % 2 ? b : d;
      *x[sum] = __riscv_vadd(*x[sum], *x[term], vl);
      const word value = __riscv_vxor(*x[mixed], *x[sum], vl);
      *x[mixed] = __riscv_vor(__riscv_vsll(value, rotations[step], vl),
                              __riscv_vsrl(value, 32 - rotations[step], vl), vl);
    }
  }
}

/* Words 0 to 13, which all blocks share. */
INLINE uint32_t shared_word(size_t i, const uint32_t *key) {
  return i < 4 ? chacha_constants[i] : key[i - 4];
}

INLINE void make_blocks(chacha_group *out, const uint32_t *key, uint64_t first, size_t vl) {
  const word lanes = __riscv_vid_v_u32m1(vl);
  /* Algorand's block numbers are secret. A carry, unlike a mask, touches every lane. */
  const word low = __riscv_vxor(__riscv_vadd(lanes, (uint32_t)first, vl), key[10], vl);
  const word high = __riscv_vxor(__riscv_vadc(__riscv_vmv_v_x_u32m1((uint32_t)(first >> 32), vl), 0,
                                              __riscv_vmadc(lanes, (uint32_t)first, vl), vl),
                                 key[11], vl);
  word FOUR_WORDS(a), FOUR_WORDS(b), FOUR_WORDS(c), d0, d1, d2 = low, d3 = high;
  word *const x[CHACHA_WORDS] = {FOUR_ADDRESSES(a), FOUR_ADDRESSES(b), FOUR_ADDRESSES(c),
                                 FOUR_ADDRESSES(d)};
  UNROLL for (size_t i = 0; i < 14; i++) * x[i] = __riscv_vmv_v_x_u32m1(shared_word(i, key), vl);
  NO_UNROLL for (size_t round = 0; round < 20; round += 2) {
    chacha_round(x, 0, vl);
    chacha_round(x, 1, vl);
  }
  UNROLL for (size_t i = 0; i < 14; i++) * x[i] = __riscv_vadd(*x[i], shared_word(i, key), vl);
  d2 = __riscv_vadd(d2, low, vl);
  d3 = __riscv_vadd(d3, high, vl);
  /* Lane j is column j % 4 of group j / 4. */
  const word offsets = __riscv_vor(
      __riscv_vmul(__riscv_vsrl(lanes, 2, vl), sizeof *out, vl),
      __riscv_vmul(__riscv_vand(lanes, GROUP_BLOCKS - 1, vl), sizeof(uint32_t), vl), vl);
  UNROLL for (size_t i = 0; i < CHACHA_WORDS; i++)
      __riscv_vsuxei32(out->words[i], offsets, *x[i], vl);
}

size_t chacha_groups(chacha_group *out, size_t wanted, const uint32_t key[CHACHA_KEY_WORDS],
                     uint64_t first) {
  /* 4, 8 or 16: whole groups. */
  const size_t vl = __riscv_vsetvl_e32m1(MOST_BLOCKS);
  size_t made = 0;
  for (; made < wanted; made += vl / GROUP_BLOCKS)
    make_blocks(out + made, key, first + made * GROUP_BLOCKS, vl);
  return made;
}
