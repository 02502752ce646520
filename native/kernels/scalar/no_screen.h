/* kernels/screen.h for a backend whose acceptance test needs nothing prepared. */
#pragma once

enum { SCREEN_ROWS = 0 };

INLINE void screen_prepare(queue_row *rows, size_t from, size_t count) {
  (void)rows, (void)from, (void)count;
}
