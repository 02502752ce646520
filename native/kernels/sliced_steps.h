/* BaseSampler on bit planes, for a whole plane or a part of one. The including file defines the
 * types `slice` and `signed_slice`: 32-bit words, or vectors of them.
 *
 * Comparing with a constant c costs one operation a bit. Going up from the lowest bit, let
 * `reaches` say whether the bits of u so far are at least those of c. The next bit makes that
 *
 *   u_b AND reaches   where c has a 1,        u_b OR reaches   where c has a 0.
 *
 * Above the top bit of an entry, every step is an OR, and the entries share those. */
#pragma once

#include "core/secret.h"
#include "kernels/sliced_sampler.h"

INLINE slice load_slice(const bit_plane *planes, size_t plane, size_t column) {
  slice value;
  copy_words(&value, &planes[plane][column], sizeof value);
  return value;
}

INLINE bool entry_has_bit(size_t k, size_t bit) {
  if (bit >= 63) return (rcdt[k].high >> (bit - 63)) & 1;
  return (((uint64_t)rcdt[k].middle << 32 | rcdt[k].low) >> bit) & 1;
}

INLINE size_t entry_length(size_t k) {
  if (rcdt[k].high) return (size_t)(95 - __builtin_clz(rcdt[k].high));
  return (size_t)(rcdt[k].middle ? 64 - __builtin_clz(rcdt[k].middle)
                                 : 32 - __builtin_clz(rcdt[k].low));
}

/* Entries go through the planes this many at a time, which fits sixteen registers. */
enum { ENTRIES_AT_ONCE = 9 };

/* clang unrolls this before it knows `first`. A condition in each of the 648 steps would then take
 * it most of a minute, so the steps are chosen by masks, which fold away just the same. */
INLINE void compare_low_bits(slice reaches[RCDT_ENTRIES], size_t first, const bit_plane *planes,
                             size_t column) {
  size_t lengths[ENTRIES_AT_ONCE];
  UNROLL for (size_t i = 0; i < ENTRIES_AT_ONCE; i++) {
    lengths[i] = entry_length(first + i);
    reaches[first + i] = ~(slice){0};
  }
  UNROLL for (size_t bit = 0; bit < RCDT_BITS; bit++) {
    const slice u = load_slice(planes, bit, column);
    UNROLL for (size_t i = 0; i < ENTRIES_AT_ONCE; i++) {
      const size_t k = first + i;
      const uint32_t at_one = -(uint32_t)entry_has_bit(k, bit);
      const uint32_t at_zero = -(uint32_t)(bit < lengths[i]) & ~at_one;
      reaches[k] = (reaches[k] & (u | ~at_one)) | (u & at_zero);
    }
  }
}

/* The five bits of y, as planes. The entries fall, so "entry k is above u" holds for exactly the
 * first y of them, and bit j of y is the parity of every 2^j-th. */
INLINE void count_entries_above(slice y[5], const slice reaches[RCDT_ENTRIES],
                                const bit_plane *planes, size_t column) {
  slice higher_bits = {0};
  planes = hide_address(planes);
  UNROLL for (size_t j = 0; j < 5; j++) y[j] = (slice){0};
  UNROLL for (size_t k = 0; k < RCDT_ENTRIES; k++) {
    UNROLL for (size_t step = 0; step < 8; step++) {
      const size_t bit = entry_length(k) + step;
      if (k > 0 && bit < entry_length(k - 1)) higher_bits |= load_slice(planes, bit, column);
    }
    const slice above = ~(reaches[k] | higher_bits);
    UNROLL for (size_t j = 0; j < 5; j++) {
      if ((k + 1) % (1U << j) == 0) y[j] ^= above;
    }
  }
}

/* The candidates 4 b + column and its neighbours in the slice, for each bit b of a word. */
INLINE void write_candidates(candidate *out, const slice reaches[RCDT_ENTRIES],
                             const bit_plane *planes, size_t column) {
  slice y[5];
  count_entries_above(y, reaches, planes, column);
  NO_UNROLL for (size_t bit = 0; bit < 8; bit++) {
    /* Byte m gets the y of bit 8 m + `bit`. */
    slice bytes = {0};
    UNROLL for (size_t j = 0; j < 5; j++) {
      bytes |= (y[j] & 0x01010101) << j;
      y[j] >>= 1;
    }
    UNROLL for (size_t m = 0; m < 4; m++) {
      const slice halves = load_slice(planes + bit, RCDT_BITS + 8 * (m % 2), column);
      const slice signed_prefix = (slice)((signed_slice)(m < 2 ? halves << 16 : halves) >> 16);
      const slice moved = m < 2 ? bytes << (PREFIX_BITS - 8 * m) : bytes >> (8 * m - PREFIX_BITS);
      const slice packed = (moved & 31 << PREFIX_BITS) ^ signed_prefix;
      copy_words(out + GROUP_BLOCKS * (8 * m + bit) + column, &packed, sizeof packed);
    }
  }
}

INLINE void sample_slice(candidate *out, const bit_plane *planes, size_t column) {
  slice reaches[RCDT_ENTRIES];
  compare_low_bits(reaches, 0, planes, column);
  compare_low_bits(reaches, ENTRIES_AT_ONCE, hide_address(planes), column);
  write_candidates(out, reaches, planes, column);
}
