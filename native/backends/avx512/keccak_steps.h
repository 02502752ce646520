/* What both forms of Keccak use: three-input logic, and the shared tables of rho and pi. */
#pragma once

#include "kernels/vector.h"

typedef vu64 lane;
#define lane_load vu64_load
#define lane_store vu64_store
#define lane_rotate vu64_rotate
#define lane_andnot vu64_andnot
#include "kernels/keccak_rounds.h"

#define BY_TRUTH_TABLE(table, a, b, c) \
  ((vu64)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))

INLINE vu64 xor3(vu64 a, vu64 b, vu64 c) { return BY_TRUTH_TABLE(0x96, a, b, c); }

/* a ^ (~b & c) */
INLINE vu64 chi(vu64 a, vu64 b, vu64 c) { return BY_TRUTH_TABLE(0xd2, a, b, c); }
