/* Keccak's rounds, for one state or several. The including file defines the type `lane`, and
 * lane_load, lane_store, lane_rotate (left) and lane_andnot (~a & b). */
#pragma once

#include "core/tables.h"
#include "kernels/keccak.h"

/* Row y, column x of a round's output is made from input lane keccak_source[y][x], rotated. */
static const uint8_t keccak_source[5][5] = {{0, 6, 12, 18, 24},
                                            {3, 9, 10, 16, 22},
                                            {1, 7, 13, 19, 20},
                                            {4, 5, 11, 17, 23},
                                            {2, 8, 14, 15, 21}};
static const uint8_t keccak_rotation[5][5] = {{0, 44, 43, 21, 14},
                                              {28, 20, 3, 45, 61},
                                              {1, 6, 25, 8, 18},
                                              {27, 36, 10, 15, 56},
                                              {62, 55, 39, 41, 2}};

/* One round from `in` to `out`, whose lanes are `stride` words apart. `parity` holds the column
 * parities of `in` on entry and of `out` on return.
 *
 * `in_memory` keeps both states out of registers from row to row. With 16 registers, a compiler
 * that holds lanes in them spills more than it saves. */
INLINE void keccak_round(uint64_t *out, const uint64_t *in, size_t stride, lane parity[5],
                         uint64_t constant, bool in_memory) {
  lane theta[5];
  UNROLL for (size_t x = 0; x < 5; x++) {
    theta[x] = parity[(x + 4) % 5] ^ lane_rotate(parity[(x + 1) % 5], 1);
  }
  UNROLL for (size_t y = 0; y < 5; y++) {
    lane row[5];
    UNROLL for (size_t x = 0; x < 5; x++) {
      const size_t source = keccak_source[y][x];
      row[x] = lane_load(in + source * stride) ^ theta[source % 5];
      if (source != 0) row[x] = lane_rotate(row[x], keccak_rotation[y][x]);
    }
    UNROLL for (size_t x = 0; x < 5; x++) {
      lane value = row[x] ^ lane_andnot(row[(x + 1) % 5], row[(x + 2) % 5]);
      if (x == 0 && y == 0) value ^= constant;
      lane_store(out + (x + 5 * y) * stride, value);
      parity[x] = y == 0 ? value : parity[x] ^ value;
    }
    if (in_memory) __asm__ volatile("" : : "r"(out), "r"(in) : "memory");
  }
}

/* `spare` has the shape of `state`. It is left holding the state before the last round. */
INLINE void keccak_rounds(uint64_t *state, uint64_t *spare, size_t stride, bool in_memory) {
  lane parity[5];
  UNROLL for (size_t x = 0; x < 5; x++) {
    parity[x] = lane_load(state + x * stride);
    UNROLL for (size_t y = 1; y < 5; y++) parity[x] ^= lane_load(state + (x + 5 * y) * stride);
  }
  for (size_t round = 0; round < 24; round += 2) {
    keccak_round(spare, state, stride, parity, fsimd_keccak_round_constants[round], in_memory);
    keccak_round(state, spare, stride, parity, fsimd_keccak_round_constants[round + 1], in_memory);
  }
}
