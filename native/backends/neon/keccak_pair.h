/* A lane of two Keccak states. */
#pragma once

#include "kernels/vector.h"

typedef uint64x2_t lane;
#define lane_load vld1q_u64
#define lane_store vst1q_u64
#define lane_rotate vu64_rotate
#define lane_andnot vu64_andnot

#include "backends/neon/keccak_in_registers.h"
