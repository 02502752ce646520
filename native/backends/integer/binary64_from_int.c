#include "backends/integer/packing.h"

/* Exact, so there is nothing to round. */
uint64_t binary64_from_int(int32_t x) {
  const uint32_t negative = sign_mask32((uint32_t)x),
                 magnitude = ((uint32_t)x ^ negative) - negative;
  const uint32_t shift = leading_zeros32(magnitude | 1), normal = magnitude << shift;
  const uint32_t field = (EXPONENT_BIAS + 30 - shift) & sign_mask32(normal);
  return ((uint64_t)(field | negative << 11) << FRACTION_BITS) +
         ((uint64_t)normal << (FRACTION_BITS - 31));
}
