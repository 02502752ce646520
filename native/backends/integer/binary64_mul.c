#include "backends/integer/packing.h"

uint64_t binary64_mul(uint64_t x, uint64_t y) {
  const machine_int ex = exponent_of(x), ey = exponent_of(y);
  return pack((x ^ y) & BINARY64_SIGN, multiply(unpack(x), unpack(y)), is_zero(ex) | is_zero(ey),
              is_not_finite(ex) | is_not_finite(ey));
}
