/* BaseSampler, one candidate at a time, as docs/sampler.md defines it. */
#include "kernels/base_sampler.h"

#include "core/secret.h"

static uint32_t word(const keccak_x4 *block, size_t lane, size_t column) {
  return (uint32_t)(block->lanes[lane][column / 2] >> 32 * (column % 2));
}

/* The last row has no lane of its own: it takes the bytes that the first three leave. */
static uint32_t tail_bits(const keccak_x4 *block, size_t row, size_t column) {
  if (row < BLOCK_ROWS - 1) return word(block, TAIL_LANE + row, column) & 0xffffff;
  return word(block, TAIL_LANE, column) >> 24 | word(block, TAIL_LANE + 1, column) >> 24 << 8 |
         word(block, TAIL_LANE + 2, column) >> 24 << 16;
}

void base_sample_block(candidate out[BLOCK_CANDIDATES], const keccak_x4 *block) {
  for (size_t i = 0; i < BLOCK_CANDIDATES; i++) {
    const size_t row = i / ROW_CANDIDATES, column = i % ROW_CANDIDATES;
    const uint32_t low = word(block, LOW_LANE + row, column);
    const uint32_t middle = word(block, MIDDLE_LANE + row, column);
    const uint32_t tail = tail_bits(block, row, column);
    const uint32_t y = rcdt_entries_above(tail & 0x1ff, middle & 0x7fffffff, low);
    out[i] = (candidate)((y ^ sign_mask32(middle)) << PREFIX_BITS | tail >> 9);
  }
}
