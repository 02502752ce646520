/* SHAKE256. Start, absorb, finish, then squeeze. */
#pragma once

#include "kernels/keccak.h"

#define shake256 OWN(shake256)
#define shake_absorb OWN(shake_absorb)
#define shake_digest OWN(shake_digest)
#define shake_finish OWN(shake_finish)
#define shake_squeeze OWN(shake_squeeze)
#define shake_squeeze_words OWN(shake_squeeze_words)
#define shake_start OWN(shake_start)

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
