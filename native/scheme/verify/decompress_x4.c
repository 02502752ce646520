#include "scheme/verify/decompress_x4.h"

#include "core/bytes.h"

enum { END = sizeof(reversed_body) };

/* At least 57 bits from bit `position` of the body on, at the top of a word. The body lies
 * backwards at the end of its buffer, which spares a byte swap that WebAssembly lacks. */
INLINE uint64_t window_at(const reversed_body body, size_t position) {
  return load_le64(body + END - 8 - position / 8) << position % 8;
}

/* Each value comes as its count of zeros in one byte, and its sign and 7 low bits in the other.
 * False for a run of 16 zeros, which is also how a body that ends early shows, or a minus zero. */
static bool finish_values(int16_t *values, size_t n) {
  uint16_t faults = 0;
  for (size_t i = 0; i < n; i++) {
    const uint16_t raw = (uint16_t)values[i];
    const int16_t negative = (int16_t)((int16_t)(raw << 8) >> 15);
    const int16_t magnitude = (int16_t)((raw >> 1 & 0x7f80) | (raw & 127));
    faults |= (uint16_t)(magnitude << 4) | (uint16_t)((magnitude - 1) & negative);
    values[i] = (int16_t)((magnitude ^ negative) - negative);
  }
  return faults >> 15 == 0;
}

void decompress_x4(int16_t values[4][MAX_N], size_t n, encoded_body bodies[4],
                   reversed_body scratch[4]) {
  size_t positions[4] = {0};
  NO_UNROLL for (size_t way = 0; way < 4; way++) {
    const uint8_t *restrict from = bodies[way].bytes;
    uint8_t *restrict last = scratch[way] + END - 1;
    for (size_t i = 0, size = bodies[way].size; i < size; i++) *(last - i) = from[i];
  }
  NO_UNROLL for (size_t i = 0; i < n; i += 2) {
    UNROLL for (size_t way = 0; way < 4; way++) {
      uint64_t window = window_at(scratch[way], positions[way]);
      UNROLL for (size_t j = 0; j < 2; j++) {
        const uint32_t head = (uint32_t)(window >> 56);
        window <<= 8;
        /* The added bit ends any run at 16 zeros. */
        const uint32_t zeros = (uint32_t)__builtin_clzll(window | UINT64_C(1) << 47);
        values[way][i + j] = (int16_t)(zeros << 8 | head);
        window <<= zeros + 1;
        positions[way] += zeros + 9;
      }
    }
  }
  UNROLL for (size_t way = 0; way < 4; way++) bodies[way].used = positions[way];
  NO_UNROLL for (size_t way = 0; way < 4; way++) {
    const size_t end = bodies[way].used;
    const uint64_t spare_bits = window_at(scratch[way], end) >> 56 >> (8 - -end % 8);
    bodies[way].used = finish_values(values[way], n) && spare_bits == 0 ? (end + 7) / 8 : 0;
    zero_bytes(scratch[way] + END - bodies[way].size, bodies[way].size);
  }
}
