/* ApproxExp (Algorithm 13) in 64-bit integers, bit for bit as Algorand's build of the reference. */
#pragma once

#include "kernels/exponential.h"
#include "kernels/fp.h"

/* For a secret count up to 63. A 32-bit processor may branch on bit 5 of a 64-bit shift's count. */
INLINE uint64_t shift_right_secretly(uint64_t x, uint32_t count) {
  x ^= (x ^ x >> 32) & widen_mask(sign_mask32(count << 26));
  const uint32_t low = (uint32_t)x, high = (uint32_t)(x >> 32), bits = count & 31;
  return (uint64_t)(high >> bits) << 32 | (low >> bits | high << 1 << (bits ^ 31));
}

/* At most 63. A negative count is taken as large. */
INLINE uint32_t capped_count(uint32_t count) {
  return (count | sign_mask32((63 - count) | count)) & 63;
}

/* 2 trunc(2^63 x) modulo 2^64, for |x| <= 1. So 1 gives 0, and a hair below zero gives nearly 2^64.
 * The reference wraps in both cases, and so must we. */
INLINE uint64_t fraction_of(double x) {
  const uint64_t bits = fp_bits(x), negative = sign_mask64(bits);
  const uint64_t significand = (bits << 11 | UINT64_C(1) << 63) >> 1;
  const uint32_t exponent = (uint32_t)(bits >> 52) & 0x7ff;
  const uint64_t size = shift_right_secretly(significand, capped_count(1022 - exponent));
  return ((size ^ negative) - negative) << 1;
}

/* The upper half of the 128-bit product. */
INLINE uint64_t high_product(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
  return (uint64_t)((__uint128_t)a * b >> 64);
#else
  const uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
  const uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (uint32_t)first;
  return a1 * b1 + (first >> 32) + (second >> 32);
#endif
}

/* 2^63 gamma exp(-r) for r in [0, ln 2], by Horner's rule. Both come from fraction_of. */
INLINE uint64_t integer_exp(uint64_t r, uint64_t gamma) {
  static const uint64_t coefficients[13] = {
      0x8000000000000000, 0x7FFFFFFFFFFF4800, 0x400000000002B400, 0x155555555581FF00,
      0x0555555555070F00, 0x011111110E066FD0, 0x002D82D8305B0FEA, 0x000680681CF796E3,
      0x0000D00CF58F6F84, 0x0000171D939DE045, 0x0000024FDCBF140A, 0x00000036548CFC06,
      0x00000004741183A3};
  uint64_t sum = coefficients[12];
  for (size_t j = 12; j-- > 0;) sum = coefficients[j] - high_product(r, sum);
  return high_product(gamma, sum);
}

/* 2^64 gamma exp(-x), the number that BerExp (Algorithm 14) compares with: x = k ln 2 + r. */
INLINE uint64_t integer_probability(double x, uint64_t gamma) {
  const uint64_t quotient = fp_bits(fp_mul(x, INVERSE_LN2));
  /* This truncates: an x that is a rounding error below zero has k = 0, and a negative r. */
  const double k = fp_floor(fp_from_bits(quotient & ~sign_mask64(quotient)));
  const uint64_t scaled = integer_exp(fraction_of(fp_sub(x, fp_mul(k, LN2))), gamma);
  return shift_right_secretly(2 * scaled - 1, capped_count((uint32_t)fp_round_to_int(k)));
}
