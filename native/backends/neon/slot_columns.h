/* Eight slots as four columns: vector i holds slots i and 4 + i. Neighbouring slots then lie in
 * different vectors, and both lanes of a vector meet even twiddles or both meet odd ones. The
 * structure loads and stores do the transposition. */
#pragma once

#include "kernels/vector/complex.h"

INLINE void columns_load(vcplx v[4], const double *slots, size_t count) {
  const float64x2x4_t re = vld4q_f64(slots), im = vld4q_f64(slots + count);
  UNROLL for (size_t i = 0; i < 4; i++) v[i] = (vcplx){re.val[i], im.val[i]};
}

INLINE void columns_store(double *slots, size_t count, const vcplx v[4]) {
  vst4q_f64(slots, ((float64x2x4_t){{v[0].re, v[1].re, v[2].re, v[3].re}}));
  vst4q_f64(slots + count, ((float64x2x4_t){{v[0].im, v[1].im, v[2].im, v[3].im}}));
}

/* From four vectors of consecutive slots. */
INLINE void columns_from_rows(vcplx v[4]) {
  vcplx columns[4] = {v[0], v[2], v[1], v[3]};
  UNROLL for (size_t i = 0; i < 4; i += 2) vcplx_zip(&columns[i], &columns[i + 1]);
  UNROLL for (size_t i = 0; i < 4; i++) v[i] = columns[i];
}

INLINE void rows_from_columns(vcplx v[4]) {
  UNROLL for (size_t i = 0; i < 4; i += 2) vcplx_unzip(&v[i], &v[i + 1]);
  const vcplx third_row = v[1];
  v[1] = v[2];
  v[2] = third_row;
}
