/* The contract of the `base_sampler` kernel, which serves sampler 1: one block of four SHAKE256
 * streams gives 48 candidates. docs/sampler.md defines the layout. */
#pragma once

#include "kernels/candidate.h"
#include "kernels/keccak.h"
#include "kernels/rcdt.h"

#define base_sample_block OWN(base_sample_block)

enum {
  BLOCK_ROWS = 6,
  ROW_CANDIDATES = 8,
  BLOCK_CANDIDATES = BLOCK_ROWS * ROW_CANDIDATES,
  /* The first lane of each of a candidate's three words. */
  LOW_LANE = 0,
  MIDDLE_LANE = 6,
  TAIL_LANE = 12,
};

void base_sample_block(candidate out[BLOCK_CANDIDATES], const keccak_x4 *block);
