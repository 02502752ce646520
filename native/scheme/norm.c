#include "scheme/norm.h"

#include "core/modq.h"
#include "kernels/ntt.h"
#include "scheme/fields.h"

void shortness_add(shortness *sum, const int16_t *values, size_t count, int16_t limit) {
  for (size_t i = 0; i < count; i += POINT_CHUNK) {
    /* 64 squares of at most 6144^2 stay below 2^32. */
    uint32_t squares = 0;
    for (size_t j = 0; j < POINT_CHUNK; j++) squares += (uint32_t)(values[i + j] * values[i + j]);
    sum->squared_norm += squares;
  }
  if (limit < HALF_Q) sum->outside |= values_outside(values, count, (int16_t)-limit, limit);
}

void shortness_add_residual(shortness *sum, int16_t *point, const int16_t *product, size_t count,
                            params p) {
  for (size_t i = 0; i < count; i++) point[i] = modq_centre_near((int16_t)(point[i] - product[i]));
  shortness_add(sum, point, count, framing_of(p)->s1_limit);
}

void multiply_by_key(int16_t *s2, const int16_t *h_ntt, params p) {
  ntt_forward(s2, logn_of(p));
  ntt_multiply(s2, s2, h_ntt, logn_of(p));
  ntt_inverse(s2, logn_of(p));
}
