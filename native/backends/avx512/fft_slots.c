/* The shared slot-by-slot kernels, with vector code for one size more of the walk's. */
#include "backends/avx512/fft_size8.h"

#define scalar_fft_adjust small_fft_adjust
#include "kernels/fft_slots.c"  // NOLINT(bugprone-suspicious-include)
