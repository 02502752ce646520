#include "kernels/scalar/fft_loops.h"

void fft_split(double *even, double *odd, const double *whole, unsigned logn) {
  scalar_fft_split(even, odd, whole, logn);
}

void fft_merge(double *whole, const double *even, const double *odd, unsigned logn) {
  scalar_fft_merge(whole, even, odd, logn);
}

void fft_split_level(double *even, double *odd, const double *first, const double *second,
                     unsigned logm, unsigned logn) {
  const size_t count = slot_count(logn), period = slot_count(logm - 1);
  scalar_split_runs(even, odd, count, first, count, period);
  scalar_split_runs(even + count / 2, odd + count / 2, count, second, count, period);
}
