/* The shared split and merge, with vector code for one size more. */
#include "backends/avx512/fft_size8.h"

#define scalar_fft_split small_fft_split
#define scalar_fft_merge small_fft_merge
#include "kernels/fft_split.c"  // NOLINT(bugprone-suspicious-include)
