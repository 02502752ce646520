#include "backends/integer/packing.h"

/* Four products of 32-bit limbs: a 128-bit product would be a library call in WebAssembly. */
uint64_t binary64_mul(uint64_t x, uint64_t y) {
  const uint64_t x0 = (uint32_t)x, x1 = significand_of(x) >> 32;
  const uint64_t y0 = (uint32_t)y, y1 = significand_of(y) >> 32;
  const uint64_t low = x0 * y0, middle = x0 * y1 + x1 * y0 + (low >> 32);
  /* The product lies in [2^104, 2^106). Its low 43 bits go into the sticky bit. */
  const uint64_t product =
      ((x1 * y1 << 21) + (middle >> 11)) | nonzero_bit((uint32_t)low | (middle & 0x7ff));
  const uint32_t ex = binary64_exponent(x), ey = binary64_exponent(y);
  return pack_near((x ^ y) & BINARY64_SIGN, ex + ey - EXPONENT_BIAS + 1, product,
                   is_zero(ex) | is_zero(ey), is_not_finite(ex) | is_not_finite(ey));
}
