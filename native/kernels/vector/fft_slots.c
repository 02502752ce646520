/* The slot-by-slot part of the FFT family, for any vector width. */
#include "kernels/scalar/fft_loops.h"
#include "kernels/small_fft.h"
#include "kernels/vector/complex.h"

void fft_multiply(double *out, const double *a, const double *b, double scale, unsigned logn) {
  const size_t count = slot_count(logn);
  if (count < VF64_LANES) {
    scalar_fft_multiply(out, a, b, scale, logn);
    return;
  }
  for (size_t j = 0; j < count; j += VF64_LANES) {
    const vcplx product = vcplx_mul(vslot_load(a, count, j), vslot_load(b, count, j));
    vslot_store(out, count, j, vcplx_scale(product, vf64_splat(scale)));
  }
}

void fft_dot(double *out, const double *a, const double *b, const double *c, const double *d,
             unsigned logn) {
  const size_t count = slot_count(logn);
  if (count < VF64_LANES) {
    scalar_fft_dot(out, a, b, c, d, logn);
    return;
  }
  for (size_t j = 0; j < count; j += VF64_LANES) {
    const vcplx ab = vcplx_mul_conj(vslot_load(a, count, j), vslot_load(b, count, j));
    const vcplx cd = vcplx_mul_conj(vslot_load(c, count, j), vslot_load(d, count, j));
    vslot_store(out, count, j, vcplx_add(ab, cd));
  }
}

void fft_ldl(double *l, double *e, const double *a, const double *c, const double *d,
             unsigned logn) {
  const size_t count = slot_count(logn);
  if (count < VF64_LANES) {
    scalar_fft_ldl(l, e, a, c, d, logn);
    return;
  }
  for (size_t j = 0; j < count; j += VF64_LANES) {
    const vcplx aj = vslot_load(a, count, j), cj = vslot_load(c, count, j),
                dj = vslot_load(d, count, j);
    const vcplx m = vcplx_mul_conj(cj, vcplx_scale(aj, 1.0 / (aj.re * aj.re + aj.im * aj.im)));
    vslot_store(l, count, j, (vcplx){m.re, -m.im});
    vslot_store(e, count, j, vcplx_sub(dj, vcplx_mul_conj(m, cj)));
  }
}

void fft_adjust(double *t0, const double *t1, const double *z1, const double *l_re,
                const double *l_im, unsigned logn) {
  const size_t count = slot_count(logn);
  if (count < VF64_LANES) {
    small_fft_adjust(t0, t1, z1, l_re, l_im, logn);
    return;
  }
  for (size_t j = 0; j < count; j += VF64_LANES) {
    const vcplx miss = vcplx_sub(vslot_load(t1, count, j), vslot_load(z1, count, j));
    const vcplx shift = vcplx_mul(miss, (vcplx){vf64_load(l_re + j), vf64_load(l_im + j)});
    vslot_store(t0, count, j, vcplx_add(vslot_load(t0, count, j), shift));
  }
}
