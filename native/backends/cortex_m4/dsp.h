/* Arithmetic modulo q with the DSP extension, on two 16-bit values in one register.
 *
 * A product is reduced through its fraction, as in Plantard's method. A factor w is held as
 * w 2^32 / q. Bits 16 to 31 of its product with a are then the signed fractional part of a w / q,
 * and that times q is the centred residue. Before rounding, the error is below 0.3 for any 16-bit
 * a.
 */
#pragma once

#include "core/bytes.h"

typedef int32_t pair16;

#define DEFINE_INSTRUCTION(name, suffix)                              \
  INLINE int32_t name(int32_t a, int32_t b) {                         \
    int32_t out;                                                      \
    __asm__(#name " %0, %1, %2" suffix : "=r"(out) : "r"(a), "r"(b)); \
    return out;                                                       \
  }

DEFINE_INSTRUCTION(sadd16, "")
DEFINE_INSTRUCTION(ssub16, "")
DEFINE_INSTRUCTION(ssax, "")   /* b's halves exchanged: add in the low, subtract in the high */
DEFINE_INSTRUCTION(smulwb, "") /* a times b's low half, over 2^16 */
DEFINE_INSTRUCTION(smulwt, "") /* the same for b's high half */
DEFINE_INSTRUCTION(smmulr, "") /* a b / 2^32, rounded */
DEFINE_INSTRUCTION(pkhtb, ", asr #16") /* a's high half over b's high half */

/* 2^32 / q is FACTOR_ONE + FACTOR_EXCESS / 2^16. */
enum { FACTOR_ONE = 349497, FACTOR_EXCESS = -7130 };

/* For a centred w. */
INLINE int32_t factor_of(int32_t w) { return w * FACTOR_ONE + smulwb(FACTOR_EXCESS, w); }

/* Takes a fraction in the low half, and gives its residue in the high half. */
INLINE int32_t residue_of(int32_t fraction) {
  int32_t out;
  __asm__("smlabb %0, %1, %2, %3" : "=r"(out) : "r"(fraction), "r"(Q), "r"(0x8000));
  return out;
}

INLINE pair16 pair_of_fractions(int32_t low, int32_t high) {
  return pkhtb(residue_of(high), residue_of(low));
}

INLINE pair16 pair_times(pair16 a, int32_t factor) {
  return pair_of_fractions(smulwb(factor, a), smulwt(factor, a));
}

INLINE int16_t single_times(int32_t a, int32_t factor) {
  return (int16_t)(residue_of(smulwb(factor, a)) >> 16);
}

/* The centred residue, for |x| <= 2^20. */
INLINE int32_t centred(int32_t x) { return x - Q * smmulr(x, FACTOR_ONE); }

INLINE pair16 pair_load(const int16_t *from) {
  pair16 pair;
  copy_bytes(&pair, from, sizeof pair);
  return pair;
}

INLINE void pair_store(int16_t *to, pair16 pair) { copy_bytes(to, &pair, sizeof pair); }
