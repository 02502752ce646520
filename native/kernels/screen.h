/* The contract of the `screen` kernel: what a refill works out for each candidate, so that the
 * `acceptance` kernel can decide nearly all of them without an exponential. It changes no sample.
 *
 *   SCREEN_ROWS                        how many 32-bit values it keeps for a candidate
 *   screen_prepare(rows, from, count)  fills rows 1 and up from the candidates in row 0
 *
 * `from` is a multiple of 8, and `count` of 16. */
#pragma once

#include "kernels/exponential.h"
#include "kernels/sliced_sampler.h"

enum {
  /* The most candidates that a backend tests at once. */
  QUEUE_LOOKAHEAD = 8,
  QUEUE_CAPACITY = QUEUE_LOOKAHEAD + BATCH_CANDIDATES,
};

typedef int32_t queue_row[QUEUE_CAPACITY];

#include FSIMD_KERNEL_SCREEN
