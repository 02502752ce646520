/* Keccak on one state whose lanes need not be adjacent. */
#pragma once

#include "kernels/keccak.h"

#define keccak_permute_strided OWN(keccak_permute_strided)

/* The lanes lie `stride` bytes apart. `constants` are the 24 round constants. */
void keccak_permute_strided(uint64_t *lanes, size_t stride, const uint64_t *constants);

/* Without an and-not instruction, chi takes 25 negations. With these lanes held negated it takes
 * one in each row: the Keccak team's lane complementing. */
#define KECCAK_NEGATED_LANES(each) each(1) each(2) each(8) each(12) each(17) each(20)
