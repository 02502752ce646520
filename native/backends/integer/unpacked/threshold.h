/* The acceptance threshold of docs/sampler.md, with fewer steps than binary64.h would take. */
#pragma once

#include "kernels/exponential.h"

#define integer_threshold OWN(integer_threshold)

/* The bits of scalar_threshold, whose arguments it takes. */
double integer_threshold(double z, double bias, double fraction, tree_leaf leaf);
