/* Keccak-f[1600] on eight states at once. */
#pragma once

#include "kernels/keccak.h"

#define keccak_permute_x8 OWN(keccak_permute_x8)

/* The two may be the same, which is then permuted once. */
void keccak_permute_x8(keccak_x4 *first, keccak_x4 *second);
