#include "kernels/scalar/fft_loops.h"

void fft_multiply(double *out, const double *a, const double *b, double scale, unsigned logn) {
  scalar_fft_multiply(out, a, b, scale, logn);
}

void fft_dot(double *out, const double *a, const double *b, const double *c, const double *d,
             unsigned logn) {
  scalar_fft_dot(out, a, b, c, d, logn);
}

void fft_ldl(double *l, double *e, const double *a, const double *c, const double *d,
             unsigned logn) {
  scalar_fft_ldl(l, e, a, c, d, logn);
}

void fft_adjust(double *t0, const double *t1, const double *z1, const double *l_re,
                const double *l_im, unsigned logn) {
  scalar_fft_adjust(t0, t1, z1, l_re, l_im, logn);
}
