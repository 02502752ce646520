/* SHA-256, which shares no code with what it judges, and in which other programs' answers come. */
#pragma once

#include "core/base.h"

typedef struct {
  uint32_t state[8];
  uint8_t block[64];
  uint64_t size;
} digest;

enum { DIGEST_TEXT_SIZE = 65 };

digest digest_start(void);
void digest_bytes(digest *sum, const void *bytes, size_t size);
/* The low `size` bytes, little-endian. */
void digest_number(digest *sum, uint64_t value, size_t size);
/* In lower-case hex. */
void digest_finish(digest *sum, char text[DIGEST_TEXT_SIZE]);
