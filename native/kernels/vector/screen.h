/* kernels/screen.h in single precision, for any vector width. */
#pragma once

#include "kernels/screen_logarithm.h"
#include "kernels/vector.h"

#define screen_prepare OWN(screen_prepare)

void screen_prepare(queue_row *rows, size_t from, size_t count);

/* The masks are read from here too. A compiler that knows them converts as if unsigned, which in
 * WebAssembly on x86 takes seven instructions for one. */
typedef struct {
  float of_gamma[4], correction[4], per_bit;
  int32_t fraction_mask, step_mask;
} screen_constants;

static const screen_constants screen_table = {
    {LOG_OF_GAMMA}, {LOG_CORRECTION}, LOG_PER_BIT, FLOAT_FRACTION, SCREEN_STEPS - 1};
