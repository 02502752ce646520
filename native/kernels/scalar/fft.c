#include "kernels/scalar/fft_loops.h"

void fft_forward(double *a, unsigned logn) { scalar_fft_forward(a, logn); }
void fft_inverse(double *a, unsigned logn) { scalar_fft_inverse(a, logn); }
