/* The portable loops, over the unpacked steps. */
#include "backends/integer/unpacked/butterflies.h"

#include "backends/portable/fft_split.c" /* NOLINT(bugprone-suspicious-include) */
