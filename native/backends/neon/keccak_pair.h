/* A lane of two Keccak states. */
#pragma once

#include <vector.h>

typedef vu64 lane;
#define lane_load vu64_load
#define lane_store vu64_store
#define lane_rotate vu64_rotate
#define lane_andnot vu64_andnot

#include "backends/neon/keccak_in_registers.h"
