#include "scheme/sign/floating.h"

#include "kernels/complex.h"
#include "kernels/fft.h"

void fft_of_integers(double *out, const int16_t *coefficients, unsigned logn) {
  for (size_t i = 0; i < (size_t)1 << logn; i++) out[i] = fp_from_int(coefficients[i]);
  fft_forward(out, logn);
}

fault_bit equation_fails(const double *f, const double *g, const double *F, const double *G,
                         unsigned logn) {
  const size_t count = slot_count(logn);
  uint64_t faults = 0;
  for (size_t j = 0; j < count; j++) {
    const cplx determinant = cplx_sub(cplx_mul(slot_load(f, count, j), slot_load(G, count, j)),
                                      cplx_mul(slot_load(g, count, j), slot_load(F, count, j)));
    faults |= fp_reaches(fp_sub(determinant.re, Q), 0.5) | fp_reaches(determinant.im, 0.5);
  }
  return (uint32_t)(faults >> 32);
}
