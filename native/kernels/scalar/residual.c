/* The point passes through a buffer of one chunk, in loops that a compiler can vectorize. */
#include "kernels/shortness.h"

void add_point_as_hashed(shortness *sum, shake *hash, bool little_endian, const int16_t *product,
                         size_t n, int16_t limit) {
  point_reader reader = {.hash = hash, .little_endian = little_endian};
  for (size_t i = 0; i < n; i += POINT_CHUNK) {
    int16_t chunk[POINT_CHUNK];
    point_read_chunk(&reader, chunk);
    shortness_add_residual(sum, chunk, product + i, POINT_CHUNK, limit);
  }
}
