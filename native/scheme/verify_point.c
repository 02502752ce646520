#include "scheme/verify.h"

void add_point_as_hashed(shortness *sum, shake *hash, const int16_t *product, params p) {
  point_reader reader = {.hash = hash, .little_endian = framing_of(p)->low_bit_first};
  for (size_t i = 0; i < degree_of(p); i += POINT_CHUNK) {
    int16_t chunk[POINT_CHUNK];
    point_read_chunk(&reader, chunk);
    shortness_add_residual(sum, chunk, product + i, POINT_CHUNK, p);
  }
}
