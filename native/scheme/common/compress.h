/* The compressed body of a signature. A coefficient is a sign bit, its 7 low bits, and its high
 * part in unary: 9 to 24 bits. The time taken depends on the coefficients, which are public. */
#pragma once

#include "core/base.h"

#define compress OWN(compress)
#define decompress OWN(decompress)

enum { COMPRESS_RUN = 32 };

/* For |values| <= 2047, in whole runs. Zeroes the rest of the buffer, and returns the body's
 * length, or 0 if it does not fit. */
size_t compress(uint8_t *body, size_t capacity, const int16_t *values, size_t count,
                bool low_bit_first);

/* Returns the body's length, or 0 if the bytes end first, a value passes 2047, there is a minus
 * zero, or a spare bit of the last byte is set. It may look at later bytes, but accepts any. */
size_t decompress(int16_t *values, size_t count, const uint8_t *body, size_t size,
                  bool low_bit_first);
