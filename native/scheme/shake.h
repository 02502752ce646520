/* SHAKE256. Start, absorb, finish, then squeeze. */
#pragma once

#include "kernels/keccak.h"

typedef struct {
  uint64_t lanes[KECCAK_LANES];
  uint32_t offset; /* bytes of the current block already absorbed or squeezed */
} shake;

void shake_start(shake *state);
void shake_absorb(shake *state, const uint8_t *data, size_t size);
/* Afterwards the lanes hold the first block of output. */
void shake_finish(shake *state);
void shake_squeeze(shake *state, uint8_t *out, size_t size);
/* The output as little-endian words. Everything squeezed before must have been whole words. */
void shake_squeeze_words(shake *state, uint64_t *out, size_t count);

/* Finishes, squeezes and wipes. */
void shake_digest(shake *state, uint8_t *out, size_t size);
/* All steps in one. */
void shake256(uint8_t *out, size_t out_size, const uint8_t *data, size_t size);
