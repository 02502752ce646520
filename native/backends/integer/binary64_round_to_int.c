#include "backends/integer/packing.h"

int64_t binary64_round_to_int(uint64_t x) {
  /* In eighths: two bits and a sticky one lie below the point. */
  const machine_int count = (EXPONENT_BIAS + FRACTION_BITS - exponent_of(x)) & 2047;
  const uint64_t size = round_off(shift_right_sticky(unpack(x).significand << 3, count), 3);
  const uint64_t negative = top_bit_mask(x);
  return (int64_t)((size ^ negative) - negative);
}
