#include "backends/integer/packing.h"

/* Exact, so there is nothing to round. */
uint64_t binary64_from_int(int32_t x) {
  const uint32_t negative = (uint32_t)minus_one_if(x), size = ((uint32_t)x ^ negative) - negative;
  const machine_int count = leading_zeros(size | 1);
  const uint32_t normal = size << count;
  const unpacked value = {(uint64_t)normal << (FRACTION_BITS - 31), EXPONENT_BIAS + 31 - count};
  return (uint64_t)negative << 63 | (pack_in_range(value) & mask_if((int32_t)normal));
}
