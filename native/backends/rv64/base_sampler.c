/* BaseSampler on 64 + 8 bits, after Algorithm 9 of the vectorized-Falcon paper. The entries' low
 * words stay in registers for the whole block, and their top bytes are immediates. */
#include "kernels/base_sampler.h"

#include "core/secret.h"
#include "core/bytes.h"

enum { FULL_TAILS = BLOCK_CANDIDATES - ROW_CANDIDATES };

INLINE uint64_t join_limbs(uint64_t high, uint64_t middle, uint64_t low) {
  return high << 63 | middle << 32 | low;
}

/* The table's entries above top 2^64 + rest. */
INLINE uint64_t entries_above(int64_t top, uint64_t rest, const uint64_t *entry_rests) {
  uint64_t count = 0;
  UNROLL for (size_t done = 0; done < RCDT_ENTRIES; done++) {
    const size_t k = RCDT_ENTRIES - 1 - done;
    const int64_t entry_top = rcdt[k].high >> 1;
    const int64_t borrow = rest < entry_rests[k];
    count += k >= RCDT_FIRST_WITHOUT_HIGH ? borrow : top - borrow < entry_top;
    /* The entries so far have no top byte, so they count only if the value has none either. */
    if (k == RCDT_FIRST_WITHOUT_HIGH) count &= barrier64((uint64_t)((top - 1) >> 63));
  }
  return count;
}

void base_sample_block(candidate out[BLOCK_CANDIDATES], const keccak_x4 *block) {
  const uint32_t *words = (const uint32_t *)block;
  const uint32_t *shared_tails = words + TAIL_LANE * ROW_CANDIDATES;
  /* Only bits 0 to 23 of a tail count. */
  uint32_t last_tails[ROW_CANDIDATES];
  UNROLL for (size_t i = 0; i < ROW_CANDIDATES; i++) {
    last_tails[i] = shared_tails[i] >> 24 | shared_tails[ROW_CANDIDATES + i] >> 24 << 8 |
                    shared_tails[2 * ROW_CANDIDATES + i] >> 24 << 16;
  }
  /* gcc would rebuild a visible constant for every candidate. The smallest fit in an instruction.
   */
  uint64_t entry_rests[RCDT_ENTRIES];
  UNROLL for (size_t k = 0; k < RCDT_ENTRIES; k++) {
    const uint64_t rest = join_limbs(rcdt[k].high, rcdt[k].middle, rcdt[k].low);
    entry_rests[k] = rest < 2048 ? rest : barrier64(rest);
  }
  const uint32_t *tails = shared_tails;
  for (size_t i = 0; i < BLOCK_CANDIDATES; i++) {
    if (UNLIKELY(i == FULL_TAILS)) tails = last_tails;
    const uint64_t tail = *tails++;
    const int64_t middle = (int32_t)words[MIDDLE_LANE * ROW_CANDIDATES + i];
    const uint64_t rest =
        join_limbs(tail, (uint64_t)middle & 0x7fffffff, words[LOW_LANE * ROW_CANDIDATES + i]);
    const int64_t y = (int64_t)entries_above((int64_t)(tail >> 1 & 0xff), rest, entry_rests);
    out[i] = (candidate)((uint64_t)(y ^ middle >> 63) << PREFIX_BITS | tail << 40 >> 49);
  }
}
