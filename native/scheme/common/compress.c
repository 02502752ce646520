/* Compress and Decompress (Algorithms 17 and 18). -300 is -(2 * 128 + 44), so its code is
 *
 *   1 0101100 001      the sign, the 7 low bits, then two zeros and a one
 *
 * Both directions hold a 64-bit window and handle two coefficients, at most 50 bits, per access.
 * The window's next bit is its top one in round 3, and its lowest in the draft. */
#include "scheme/common/compress.h"

#include "core/bytes.h"

INLINE size_t compress_in_order(uint8_t *body, size_t capacity, const int16_t *values, size_t count,
                                bool low_bit_first) {
  uint64_t pending = 0;
  unsigned held = 0;
  size_t written = 0;
  for (size_t i = 0; i < count; i += 2) {
    UNROLL for (size_t j = 0; j < 2; j++) {
      const int32_t value = values[i + j];
      const uint32_t sign = (uint32_t)value >> 31,
                     magnitude = (uint32_t)((value ^ value >> 31) - (value >> 31));
      const unsigned zeros = magnitude >> 7;
      ASSERT(zeros < 16);
      if (low_bit_first) {
        pending |= (uint64_t)(sign | (magnitude & 127) << 1 | 256U << zeros) << held;
      } else {
        pending = pending << (9 + zeros) | ((sign << 8 | (magnitude & 127) << 1) << zeros | 1);
      }
      held += 9 + zeros;
    }
    /* All eight bytes are stored, and only the whole ones counted. The next store covers the rest.
     */
    store_le64_within(body, written, capacity,
                      low_bit_first ? pending : __builtin_bswap64(pending << (64 - held)));
    written += held / 8;
    if (low_bit_first) pending >>= held & 56;
    held %= 8;
  }
  written += held != 0;
  return written <= capacity ? written : 0;
}

size_t compress(uint8_t *body, size_t capacity, const int16_t *values, size_t count,
                bool low_bit_first) {
  zero_bytes(body, capacity);
  return low_bit_first ? compress_in_order(body, capacity, values, count, true)
                       : compress_in_order(body, capacity, values, count, false);
}

/* Past the end the window fills with zeros, so a body that ends early shows as too long a run. */
INLINE size_t decompress_in_order(int16_t *values, size_t count, const uint8_t *body, size_t size,
                                  bool low_bit_first) {
  uint64_t window = 0;
  unsigned held = 0;
  size_t loaded = 0;
  for (size_t i = 0; i < count; i += 2) {
    /* Tops the window up with whole bytes, to between 56 and 63 bits: that is `held | 56`. Bits
     * beyond `held` are already the right ones, so it does no harm to OR them in again next time.
     */
    const uint64_t word = load_le64_within(body, loaded, size);
    window |= low_bit_first ? word << held : __builtin_bswap64(word) >> held;
    loaded += (63 - held) / 8;
    held |= 56;
    UNROLL for (size_t j = 0; j < 2; j++) {
      const uint32_t head = (uint8_t)(low_bit_first ? window : window >> 56);
      /* The place of the closing one: the first set bit after the head. A planted one at place 24
       * ends a run that has none. */
      const unsigned length =
          (unsigned)(low_bit_first
                         ? __builtin_ctz(((uint32_t)window & ~0xffU) | 1U << 24)
                         : __builtin_clzll((window & UINT64_MAX >> 8) | UINT64_C(1) << 39));
      /* Sign and magnitude for now. A run of 16 zeros sets bit 11. */
      const uint32_t coded =
          low_bit_first ? head << 15 | head >> 1 : (head & 128) << 8 | (head & 127);
      values[i + j] = (int16_t)(coded | (length - 8) << 7);
      window = low_bit_first ? window >> 1 >> length : window << 1 << length;
      held -= length + 1;
    }
  }
  const unsigned spare = held % 8;
  if (low_bit_first ? window & ((1U << spare) - 1) : window >> 56 >> (8 - spare)) return 0;
  return loaded - held / 8;
}

size_t decompress(int16_t *values, size_t count, const uint8_t *body, size_t size,
                  bool low_bit_first) {
  const size_t used = low_bit_first ? decompress_in_order(values, count, body, size, true)
                                    : decompress_in_order(values, count, body, size, false);
  /* The top bit gathers two faults with no branch, so that the loop vectorizes. Shifting by 4
   * brings bit 11 there, and magnitude - 1 is negative only for zero, which must not have a sign.
   */
  uint16_t faults = 0;
  for (size_t i = 0; i < count; i++) {
    const int16_t negative = (int16_t)(values[i] >> 15), magnitude = (int16_t)(values[i] & 0x7fff);
    faults |= (uint16_t)(magnitude << 4) | (uint16_t)((magnitude - 1) & negative);
    values[i] = (int16_t)((magnitude ^ negative) - negative);
  }
  return faults >> 15 ? 0 : used;
}
