/* The slot-by-slot part of the FFT family, at every size. */
#include "backends/rvv/complex_lanes.h"
#include "kernels/fft.h"

/* These three name the variables `count`, `j` and `vl`. */
#define EACH_VECTOR(logn) \
  for (size_t count = slot_count(logn), vl = real_lanes(count), j = 0; j < count; j += vl)
#define GET(polynomial) vcplx_load(from_slot(polynomial, count, j), vl)
#define PUT(polynomial, value) vcplx_store(to_slot(polynomial, count, j), value, vl)

void fft_multiply(double *out, const double *a, const double *b, double scale, unsigned logn) {
  EACH_VECTOR(logn) PUT(out, vcplx_scale(vcplx_mul(GET(a), GET(b), vl), scale, vl));
}

void fft_dot(double *out, const double *a, const double *b, const double *c, const double *d,
             unsigned logn) {
  EACH_VECTOR(logn) {
    PUT(out, vcplx_add(vcplx_mul_conj(GET(a), GET(b), vl), vcplx_mul_conj(GET(c), GET(d), vl), vl));
  }
}

void fft_ldl(double *l, double *e, const double *a, const double *c, const double *d,
             unsigned logn) {
  EACH_VECTOR(logn) {
    const vcplx pivot = GET(a), corner = GET(c);
    const vreal norm = vreal_add(vreal_mul(re_of(pivot), re_of(pivot), vl),
                                 vreal_mul(im_of(pivot), im_of(pivot), vl), vl);
    const vreal reciprocal = __riscv_vfrdiv(norm, 1.0, vl);
    const vcplx m = vcplx_mul_conj(corner, SCALED(pivot, reciprocal, vl), vl);
    PUT(e, vcplx_sub(GET(d), vcplx_mul_conj(m, corner, vl), vl));
    PUT(l, vcplx_of(re_of(m), __riscv_vfneg(im_of(m), vl)));
  }
}

void fft_adjust(double *t0, const double *t1, const double *z1, const double *l_re,
                const double *l_im, unsigned logn) {
  EACH_VECTOR(logn) {
    const vcplx l = vcplx_load((source){l_re + j, l_im + j}, vl);
    PUT(t0, vcplx_add(GET(t0), vcplx_mul(vcplx_sub(GET(t1), GET(z1), vl), l, vl), vl));
  }
}
