/* The slot-by-slot part of the FFT family, several slots at a time. All of a bundle's loads come
 * before its stores, which a compiler cannot arrange where buffers may overlap, so an in-order core
 * has independent work while it waits for a product or a quotient. */
#include "kernels/scalar/fft_loops.h"

enum { BUNDLE = 4 };

#define EACH_SLOT(i) UNROLL for (size_t i = 0; i < BUNDLE; i++)

INLINE void store_bundle(double *slots, size_t count, const cplx *values) {
  EACH_SLOT(i) slot_store(slots, count, i, values[i]);
}

/* Sizes below a bundle occur only at the bottom of key generation. */
#define UNLESS_BUNDLED(logn, call)           \
  if (UNLIKELY(slot_count(logn) < BUNDLE)) { \
    call;                                    \
    return;                                  \
  }

void fft_multiply(double *out, const double *a, const double *b, double scale, unsigned logn) {
  UNLESS_BUNDLED(logn, scalar_fft_multiply(out, a, b, scale, logn))
  const size_t count = slot_count(logn);
  for (size_t j = 0; j < count; j += BUNDLE) {
    cplx v[BUNDLE];
    EACH_SLOT(i) v[i] = cplx_mul(slot_load(a + j, count, i), slot_load(b + j, count, i));
    EACH_SLOT(i) v[i] = cplx_scale(v[i], scale);
    store_bundle(out + j, count, v);
  }
}

void fft_dot(double *out, const double *a, const double *b, const double *c, const double *d,
             unsigned logn) {
  UNLESS_BUNDLED(logn, scalar_fft_dot(out, a, b, c, d, logn))
  const size_t count = slot_count(logn);
  for (size_t j = 0; j < count; j += BUNDLE) {
    cplx v[BUNDLE];
    EACH_SLOT(i) v[i] = cplx_mul_conj(slot_load(a + j, count, i), slot_load(b + j, count, i));
    EACH_SLOT(i) {
      v[i] = cplx_add(v[i], cplx_mul_conj(slot_load(c + j, count, i), slot_load(d + j, count, i)));
    }
    store_bundle(out + j, count, v);
  }
}

void fft_ldl(double *l, double *e, const double *a, const double *c, const double *d,
             unsigned logn) {
  UNLESS_BUNDLED(logn, scalar_fft_ldl(l, e, a, c, d, logn))
  const size_t count = slot_count(logn);
  for (size_t j = 0; j < count; j += BUNDLE) {
    cplx factor[BUNDLE], rest[BUNDLE];
    EACH_SLOT(i) {
      const cplx pivot = slot_load(a + j, count, i);
      factor[i] = cplx_scale(pivot, 1.0 / cplx_norm(pivot));
    }
    EACH_SLOT(i) {
      const cplx corner = slot_load(c + j, count, i), m = cplx_mul_conj(corner, factor[i]);
      rest[i] = cplx_sub(slot_load(d + j, count, i), cplx_mul_conj(m, corner));
      factor[i] = cplx_conj(m);
    }
    store_bundle(l + j, count, factor);
    store_bundle(e + j, count, rest);
  }
}

void fft_adjust(double *t0, const double *t1, const double *z1, const double *l_re,
                const double *l_im, unsigned logn) {
  UNLESS_BUNDLED(logn, scalar_fft_adjust(t0, t1, z1, l_re, l_im, logn))
  const size_t count = slot_count(logn);
  for (size_t j = 0; j < count; j += BUNDLE) {
    cplx v[BUNDLE];
    EACH_SLOT(i) {
      v[i] = cplx_adjust(slot_load(t0 + j, count, i), slot_load(t1 + j, count, i),
                         slot_load(z1 + j, count, i), (cplx){l_re[j + i], l_im[j + i]});
    }
    store_bundle(t0 + j, count, v);
  }
}
