/* SHAKE256 and HashToPoint on four messages at once, with the multi-way Keccak. */
#pragma once

#include "kernels/hash_to_point.h"

#define hash_to_point_x4 OWN(hash_to_point_x4)
#define shake_finish_x4 OWN(shake_finish_x4)
#define shake_gather_x4 OWN(shake_gather_x4)

/* A hash, and what it has still to absorb. */
typedef struct {
  shake *hash;
  const uint8_t *data;
  size_t size;
} pending_hash;

/* Puts the four states side by side as they are. */
void shake_gather_x4(keccak_x4 *states, const pending_hash pending[4]);

/* Absorbs the four messages and finishes, into `states`. It spends `pending`. */
void shake_finish_x4(keccak_x4 *states, pending_hash pending[4]);

/* Room for a point, and for the block that completes it. */
typedef int16_t point_buffer[MAX_N + 96];

/* The points of four finished, unread states. */
void hash_to_point_x4(point_buffer points[4], size_t n, keccak_x4 *states, bool little_endian);
