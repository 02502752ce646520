/* Runs of fixed-width fields, in constant time. `count` is a multiple of 8, and `width` is 5 or an
 * even number up to 14. The bytes number count * width / 8. */
#pragma once

#include "core/base.h"

#define fields_read OWN(fields_read)
#define fields_write OWN(fields_write)

/* Signed fields are two's complement. */
void fields_read(int16_t *values, const uint8_t *bytes, size_t count, unsigned width,
                 bool is_signed, bool low_bit_first);
/* Writes the low `width` bits of each value. */
void fields_write(uint8_t *bytes, const int16_t *values, size_t count, unsigned width,
                  bool low_bit_first);
