/* The Keccak-f[1600] permutation, all 24 rounds. Lane x + 5y is at index x + 5y. */
#pragma once

#include "core/base.h"

#define keccak_permute OWN(keccak_permute)
#define keccak_permute_x4 OWN(keccak_permute_x4)

enum { KECCAK_LANES = 25, SHAKE_RATE_LANES = 17, SHAKE_RATE = 8 * SHAKE_RATE_LANES };

void keccak_permute(uint64_t lanes[KECCAK_LANES]);

/* Four states side by side, so that one lane of all four is one load. */
typedef struct {
  CACHE_ALIGNED uint64_t lanes[KECCAK_LANES][4];
} keccak_x4;

void keccak_permute_x4(keccak_x4 *states);
