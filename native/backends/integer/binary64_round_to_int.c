#include "backends/integer/packing.h"

int64_t binary64_round_to_int(uint64_t x) {
  /* In eighths: two bits and a sticky one lie below the point. */
  const uint32_t shift = (EXPONENT_BIAS + FRACTION_BITS - binary64_exponent(x)) & 2047;
  const uint64_t magnitude = round_off(shift_right_sticky(significand_of(x) << 3, shift), 3);
  const uint64_t negative = top_bit_mask(x);
  return (int64_t)((magnitude ^ negative) - negative);
}
