#include "kernels/shortness.h"

#include "core/modq.h"

fault_bit values_outside(const int16_t *values, size_t count, int16_t least, int16_t most) {
  uint16_t signs = 0;
  for (size_t i = 0; i < count; i++)
    signs |= (uint16_t)(values[i] - least) | (uint16_t)(most - values[i]);
  return (uint32_t)signs << 16;
}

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
                            int16_t limit) {
  const unsigned shift = sign_shift16();
  for (size_t i = 0; i < count; i++)
    point[i] = modq_centre_by((int16_t)(point[i] - product[i]), shift);
  shortness_add(sum, point, count, limit);
}
