/* The contract of the `small_fft` kernel: what kernels/vector/ calls for a polynomial that is too
 * small to fill a vector. small_fft_split, small_fft_merge and small_fft_adjust have the contracts
 * of their namesakes in kernels/fft.h. */
#pragma once

#include "kernels/fft.h"

#include FSIMD_KERNEL_SMALL_FFT
