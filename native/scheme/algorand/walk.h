/* ffSampling with the sequential sampler. */
#pragma once

#include "scheme/algorand/sequential_sampler.h"
#include "scheme/sign/tree_walk.h"

#define sample_tree_sequentially OWN(sample_tree_sequentially)
#define sequential_walk_is_sound OWN(sequential_walk_is_sound)

/* As sample_tree. */
void sample_tree_sequentially(int32_t *z, tree_view tree, double *scratch,
                              sequential_sampler *source);

/* Walks a small made-up tree, and compares every bit with a known answer. The walk is compiled a
 * second time for this sampler, so check_arithmetic has not seen it. Takes an aligned workspace,
 * and zeroes what it used. */
bool sequential_walk_is_sound(void *workspace);
