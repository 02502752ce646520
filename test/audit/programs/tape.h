/* The tape behind declassify_tape.h. */
#pragma once

#include "core/base.h"

typedef struct {
  uint8_t bytes[1 << 18];
  size_t size;
  uint32_t ties; /* since the tape was rewound */
  uint8_t keep;  /* all ones to replay, and zero to record */
} declassified_values;

extern declassified_values tape;

INLINE void tape_rewind(bool replays) {
  tape.size = tape.ties = 0;
  tape.keep = replays ? UINT8_MAX : 0;
}
