/* HashToPoint: a finished, unread SHAKE256 state gives coefficients in [0, q). */
#pragma once

#include "scheme/params.h"
#include "scheme/shake.h"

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

/* The whole point. The CT format gets the same one in a time that does not depend on the hash. */
void hash_to_point(int16_t *point, shake *hash, params p);
