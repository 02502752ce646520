/* HashToPoint (Algorithm 3): a finished, unread SHAKE256 state gives n coefficients in [0, q). The
 * output is read as 16-bit words. A word below 5 q gives its residue, and any other is dropped. */
#pragma once

#include "kernels/shake.h"

#define hash_to_point OWN(hash_to_point)
#define hash_to_point_fixed_time OWN(hash_to_point_fixed_time)
#define point_read_chunk OWN(point_read_chunk)

enum { POINT_CHUNK = 64, BLOCK_WORDS = SHAKE_RATE / 2 };

/* Hands out the point a chunk at a time, so that verification need not store it. Its time depends
 * on the hash. Set `hash` and `little_endian`, and zero the rest. */
typedef struct {
  shake *hash;
  bool little_endian;
  uint32_t count;
  uint16_t words[POINT_CHUNK + BLOCK_WORDS];
} point_reader;

void point_read_chunk(point_reader *reader, int16_t chunk[POINT_CHUNK]);

/* The whole point. The second gives the same one in a time that does not depend on the hash. */
void hash_to_point(int16_t *point, size_t n, shake *hash, bool little_endian);
void hash_to_point_fixed_time(int16_t *point, size_t n, shake *hash, bool little_endian);
