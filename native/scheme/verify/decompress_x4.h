/* Decompress (Algorithm 18) on four bodies at once, highest bit first. Where a coefficient starts
 * depends on the one before, so one body leaves a processor mostly waiting. Four fill it. */
#pragma once

#include "core/base.h"

#define decompress_x4 OWN(decompress_x4)

/* A coefficient takes at most 25 bits, so the reads never leave this, and need no check. */
typedef uint8_t reversed_body[MAX_N * 25 / 8 + 16];

typedef struct {
  const uint8_t *bytes;
  size_t size; /* at most 2 n */
  size_t used; /* the result: what `decompress` returns */
} encoded_body;

/* `scratch` starts as zeros, and is left so. */
void decompress_x4(int16_t values[4][MAX_N], size_t n, encoded_body bodies[4],
                   reversed_body scratch[4]);
