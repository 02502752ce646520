/* Binary64 arithmetic on the bits of the numbers, in constant time and with integer instructions
 * only. Each function that is not inline has a file of its name, so that a backend can map its own.
 *
 * Zeros and normal numbers give the bits of IEEE 754, rounded to nearest with ties to even. Falcon
 * needs the other classes only to refuse a key, so they are simpler here:
 *
 * - A subnormal operand counts as a zero, and an exact result below 2^-1022 becomes a zero.
 * - Infinities and NaNs are one class, "not finite", with any sign and any fraction. Overflow,
 *   division by zero, the root of a negative number and any operand of the class lead to it.
 *
 * Callers reach the verdicts that they reach on hardware. They test with fp_reaches, which is true
 * for the whole class. IEEE 754 leaves the class only by dividing by an infinity; the divisors of
 * key generation are below 2^640, and an infinite one in the tree also reaches a leaf, which is
 * then refused. Only a quotient of reduce_in_passes can come near 2^-1022, and it rounds to 0. */
#pragma once

#include "core/secret.h"

#define binary64_add OWN(binary64_add)
#define binary64_add_sub OWN(binary64_add_sub)
#define binary64_div OWN(binary64_div)
#define binary64_floor OWN(binary64_floor)
#define binary64_from_int OWN(binary64_from_int)
#define binary64_mul OWN(binary64_mul)
#define binary64_round_to_int OWN(binary64_round_to_int)
#define binary64_sqrt OWN(binary64_sqrt)

#define BINARY64_SIGN (UINT64_C(1) << 63)
enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, EXPONENT_NOT_FINITE = 2047 };

uint64_t binary64_add(uint64_t x, uint64_t y);
uint64_t binary64_mul(uint64_t x, uint64_t y);
uint64_t binary64_div(uint64_t x, uint64_t y);
uint64_t binary64_sqrt(uint64_t x);
uint64_t binary64_from_int(int32_t x);

/* (x, y) becomes (x + y, x - y). */
void binary64_add_sub(uint64_t *x, uint64_t *y);

/* These take |x| < 2^51, and give some value for any other x. The floor of -0 is +0. */
int64_t binary64_round_to_int(uint64_t x);
uint64_t binary64_floor(uint64_t x);

/* Lowers the exponent by one. Only the high word has anything to decide. */
INLINE uint64_t binary64_half(uint64_t x) {
  const uint32_t step = 1U << (FRACTION_BITS - 32), high = (uint32_t)(x >> 32) & INT32_MAX;
  const uint32_t is_finite = sign_mask32(barrier32(high - EXPONENT_NOT_FINITE * step));
  const uint64_t stays_normal = widen_mask(sign_mask32(barrier32(2 * step - 1 - high)));
  return (x & BINARY64_SIGN) | ((x - ((uint64_t)(step & is_finite) << 32)) & stays_normal);
}
