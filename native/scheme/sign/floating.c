#include "scheme/sign/floating.h"

#include "kernels/complex.h"
#include "kernels/fft.h"

fsimd_status floating_point_check(void) {
  static const volatile double one = 1.0, quarter_ulp = 0x1p-54, near_one = 0x1.00000004p+0,
                               its_square = 0x1.00000008p+0;
  const double rounds_down = fp_add(one, quarter_ulp),
               rounds_up = fp_sub(one, fp_half(quarter_ulp));
  /* (1 + 2^-30)^2 loses its last term, 2^-60, unless the product is fused. */
  const double residue = fp_sub(fp_mul(near_one, near_one), its_square);
  const bool sound = fp_bits(rounds_down) == fp_bits(1.0) && fp_bits(rounds_up) == fp_bits(1.0) &&
                     fp_bits(residue) == 0;
  return sound ? FSIMD_OK : FSIMD_ERROR_FLOATING_POINT;
}

void fft_of_integers(double *out, const int16_t *coefficients, unsigned logn) {
  for (size_t i = 0; i < (size_t)1 << logn; i++) out[i] = fp_from_int(coefficients[i]);
  fft_forward(out, logn);
}

uint32_t equation_fails(const double *f, const double *g, const double *F, const double *G,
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
