/* Polynomials modulo x^m + 1 with big integer coefficients, in constant time.
 *
 * An integer is `length` words of 31 bits, lowest first. The top word is signed and the others are
 * not. Results wrap at their length. Word j of all coefficients is stored together, at j * m. */
#pragma once

#include "core/secret.h"

#define bigpoly_from_doubles OWN(bigpoly_from_doubles)
#define bigpoly_lift OWN(bigpoly_lift)
#define bigpoly_norm OWN(bigpoly_norm)
#define bigpoly_reaches OWN(bigpoly_reaches)
#define bigpoly_subtract_multiple OWN(bigpoly_subtract_multiple)
#define bigpoly_to_doubles OWN(bigpoly_to_doubles)
#define bigpoly_truncate OWN(bigpoly_truncate)

enum { WORD_BITS = 31 };
#define WORD_MASK UINT32_C(0x7fffffff)

typedef struct {
  int32_t *words;
  unsigned logm;
  size_t length;
} bigpoly;

INLINE size_t bigpoly_words(bigpoly a) { return a.length << a.logm; }
INLINE int32_t signed_word(uint32_t word) { return (int32_t)(word << 1) >> 1; }

/* bits / 31 for bits < 2^15. The core has no integer division, so the audit can forbid them all. */
INLINE unsigned whole_words(unsigned bits) { return bits * 16913 >> 19; }

/* Cuts a to at most `length` words. */
void bigpoly_truncate(bigpoly *a, size_t length);

/* `row` is scratch, with room for the words of `a`. */

/* The field norm: out(x^2) = a(x) a(-x). */
void bigpoly_norm(bigpoly out, bigpoly a, int32_t *row);
/* out(x) = half(x^2) a(-x). */
void bigpoly_lift(bigpoly out, bigpoly half, bigpoly a, int32_t *row);

/* target -= 2^shift k a, for |k| < 2^31. `k` has 2m entries: the coefficients from last to first,
 * then the same negated. */
void bigpoly_subtract_multiple(bigpoly target, bigpoly a, const int32_t *k, unsigned shift);

/* The conversion of the reference solver, whose rounding errors decide which seeds give which
 * keys: it drops all but the top ten words, and adds the rest of the magnitude from the lowest up.
 */
void bigpoly_to_doubles(double *out, bigpoly a);
INLINE int bigpoly_dropped_bits(bigpoly a) {
  return a.length > 10 ? WORD_BITS * ((int)a.length - 10) : 0;
}

/* Rounds values below 2^51 to integers of two words. */
void bigpoly_from_doubles(bigpoly out, const double *values);

/* Set if some top word reaches `limit` in magnitude. */
fault_bit bigpoly_reaches(bigpoly a, int32_t limit);
