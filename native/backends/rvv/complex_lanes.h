/* A vector of complex numbers. Lane by lane, each operation is its namesake in kernels/complex.h.
 */
#pragma once

#include "backends/rvv/lanes.h"
#include "kernels/complex.h"

/* A vector cannot be a member of a struct, so this is a tuple. */
typedef vfloat64m1x2_t vcplx;

INLINE vcplx vcplx_of(vreal re, vreal im) { return __riscv_vcreate_v_f64m1x2(re, im); }
INLINE vreal re_of(vcplx a) { return __riscv_vget_f64m1(a, 0); }
INLINE vreal im_of(vcplx a) { return __riscv_vget_f64m1(a, 1); }

/* Where a run of slots starts. */
typedef struct {
  const double *re, *im;
} source;
typedef struct {
  double *re, *im;
} sink;

INLINE source from_slot(const double *slots, size_t count, size_t index) {
  return (source){slots + index, slots + count + index};
}
INLINE sink to_slot(double *slots, size_t count, size_t index) {
  return (sink){slots + index, slots + count + index};
}
INLINE source from_twiddle(size_t index) {
  return (source){fsimd_twiddle_re + index, fsimd_twiddle_im + index};
}

INLINE vcplx vcplx_load(source from, size_t vl) {
  return vcplx_of(vreal_load(from.re, vl), vreal_load(from.im, vl));
}
INLINE void vcplx_store(sink to, vcplx a, size_t vl) {
  __riscv_vse64(to.re, re_of(a), vl);
  __riscv_vse64(to.im, im_of(a), vl);
}

/* Lanes lie `stride` slots apart. */
INLINE vcplx vcplx_load_strided(source from, size_t stride, size_t vl) {
  const ptrdiff_t bytes = (ptrdiff_t)(stride * sizeof(double));
  return vcplx_of(__riscv_vlse64_v_f64m1(from.re, bytes, vl),
                  __riscv_vlse64_v_f64m1(from.im, bytes, vl));
}
INLINE void vcplx_store_strided(sink to, size_t stride, vcplx a, size_t vl) {
  const ptrdiff_t bytes = (ptrdiff_t)(stride * sizeof(double));
  __riscv_vsse64(to.re, bytes, re_of(a), vl);
  __riscv_vsse64(to.im, bytes, im_of(a), vl);
}

/* Each lane has its own public offset, in bytes. */
INLINE vcplx vcplx_gather(source from, vuint64m1_t offsets, size_t vl) {
  return vcplx_of(__riscv_vluxei64(from.re, offsets, vl), __riscv_vluxei64(from.im, offsets, vl));
}
INLINE void vcplx_scatter(sink to, vuint64m1_t offsets, vcplx a, size_t vl) {
  __riscv_vsuxei64(to.re, offsets, re_of(a), vl);
  __riscv_vsuxei64(to.im, offsets, im_of(a), vl);
}

/* Of 2 vl slots, x has the even ones and y the odd. */
INLINE void vcplx_load_pairs(vcplx *x, vcplx *y, source from, size_t vl) {
  const vfloat64m1x2_t re = __riscv_vlseg2e64_v_f64m1x2(from.re, vl);
  const vfloat64m1x2_t im = __riscv_vlseg2e64_v_f64m1x2(from.im, vl);
  *x = vcplx_of(__riscv_vget_f64m1(re, 0), __riscv_vget_f64m1(im, 0));
  *y = vcplx_of(__riscv_vget_f64m1(re, 1), __riscv_vget_f64m1(im, 1));
}
INLINE void vcplx_store_pairs(sink to, vcplx x, vcplx y, size_t vl) {
  __riscv_vsseg2e64(to.re, __riscv_vcreate_v_f64m1x2(re_of(x), re_of(y)), vl);
  __riscv_vsseg2e64(to.im, __riscv_vcreate_v_f64m1x2(im_of(x), im_of(y)), vl);
}

INLINE vcplx vcplx_add(vcplx a, vcplx b, size_t vl) {
  return vcplx_of(vreal_add(re_of(a), re_of(b), vl), vreal_add(im_of(a), im_of(b), vl));
}
INLINE vcplx vcplx_sub(vcplx a, vcplx b, size_t vl) {
  return vcplx_of(vreal_sub(re_of(a), re_of(b), vl), vreal_sub(im_of(a), im_of(b), vl));
}

/* The factors of these three are vectors or doubles. */
#define SCALED(a, s, vl) vcplx_of(vreal_mul(re_of(a), s, vl), vreal_mul(im_of(a), s, vl))
#define PRODUCT(a, re, im, vl)                                                      \
  vcplx_of(vreal_sub(vreal_mul(re_of(a), re, vl), vreal_mul(im_of(a), im, vl), vl), \
           vreal_add(vreal_mul(re_of(a), im, vl), vreal_mul(im_of(a), re, vl), vl))
#define CONJUGATE_PRODUCT(a, re, im, vl)                                            \
  vcplx_of(vreal_add(vreal_mul(re_of(a), re, vl), vreal_mul(im_of(a), im, vl), vl), \
           vreal_sub(vreal_mul(im_of(a), re, vl), vreal_mul(re_of(a), im, vl), vl))

INLINE vcplx vcplx_scale(vcplx a, double s, size_t vl) { return SCALED(a, s, vl); }
INLINE vcplx vcplx_mul(vcplx a, vcplx b, size_t vl) { return PRODUCT(a, re_of(b), im_of(b), vl); }
INLINE vcplx vcplx_mul_conj(vcplx a, vcplx b, size_t vl) {
  return CONJUGATE_PRODUCT(a, re_of(b), im_of(b), vl);
}

INLINE void vcplx_add_sub(vcplx *x, vcplx *y, size_t vl) {
  const vcplx sum = vcplx_add(*x, *y, vl);
  *y = vcplx_sub(*x, *y, vl);
  *x = sum;
}

/* cplx_merge or cplx_unmerge, with a twiddle for each lane. */
INLINE void vcplx_step(vcplx *x, vcplx *y, vcplx w, bool inverse, size_t vl) {
  if (!inverse) *y = vcplx_mul(*y, w, vl);
  vcplx_add_sub(x, y, vl);
  if (inverse) *y = vcplx_mul_conj(*y, w, vl);
}

/* The same with one twiddle, which stays in scalar registers. */
INLINE void vcplx_step_all(vcplx *x, vcplx *y, cplx w, bool inverse, size_t vl) {
  if (!inverse) *y = PRODUCT(*y, w.re, w.im, vl);
  vcplx_add_sub(x, y, vl);
  if (inverse) *y = CONJUGATE_PRODUCT(*y, w.re, w.im, vl);
}
