/* Fields go four at a time: they take at most 56 bits and start at most 4 bits into a byte. */
#include "scheme/common/fields.h"

#include "core/bytes.h"

/* Gives each field in the top bits of its 16-bit word. */
INLINE void read_fields(uint16_t *fields, const uint8_t *bytes, size_t count, unsigned width,
                        bool low_bit_first) {
  const size_t size = count * width / 8;
  for (size_t i = 0, bit = 0; i < count; i += 4, bit += (size_t)4 * width) {
    uint64_t word = load_le64_within(bytes, bit / 8, size);
    word = low_bit_first ? word >> bit % 8 : __builtin_bswap64(word) << bit % 8;
    UNROLL for (size_t j = 0; j < 4; j++) {
      fields[i + j] = (uint16_t)(low_bit_first ? word << (16 - width) : word >> 48);
      word = low_bit_first ? word >> width : word << width;
    }
  }
}

void fields_read(int16_t *values, const uint8_t *bytes, size_t count, unsigned width,
                 bool is_signed, bool low_bit_first) {
  if (low_bit_first) {
    read_fields((uint16_t *)values, bytes, count, width, true);
  } else {
    read_fields((uint16_t *)values, bytes, count, width, false);
  }
  const int16_t mask = (int16_t)(is_signed ? -1 : (1 << width) - 1);
  const unsigned shift = (16 - width) & 15;
  for (size_t i = 0; i < count; i++) values[i] = (int16_t)(values[i] >> shift & mask);
}

void fields_write(uint8_t *bytes, const int16_t *values, size_t count, unsigned width,
                  bool low_bit_first) {
  const uint32_t mask = (1U << width) - 1;
  uint32_t pending = 0;
  unsigned held = 0;
  for (size_t i = 0; i < count; i++) {
    const uint32_t field = (uint32_t)values[i] & mask;
    pending = low_bit_first ? pending | field << held : pending << width | field;
    for (held += width; held >= 8; held -= 8) {
      *bytes++ = (uint8_t)(low_bit_first ? pending : pending >> (held - 8));
      if (low_bit_first) pending >>= 8;
    }
  }
}
