/* kernels/small_fft.h, one slot at a time. */
#pragma once

#include "kernels/scalar/fft_loops.h"

#define small_fft_split scalar_fft_split
#define small_fft_merge scalar_fft_merge
#define small_fft_adjust scalar_fft_adjust
