/* kernels/screen.h in single precision, for any vector width. */
#pragma once

#include "kernels/screen_logarithm.h"
#include "kernels/vector.h"

#define screen_prepare OWN(screen_prepare)

void screen_prepare(queue_row *rows, size_t from, size_t count);

/* The masks are read from here too. A compiler that knows them converts as if unsigned, which in
 * WebAssembly on x86 takes seven instructions for one. */
typedef struct {
  float correction[4], per_bit;
  int32_t fraction_mask, step_mask;
} screen_constants;

static const screen_constants screen_table = {
    {LOG_CORRECTION}, LOG_PER_BIT, FLOAT_FRACTION, SCREEN_STEPS - 1};

/* Defines `name`, the logarithm of x / unit in the vector type `floats`, whose bits are `ints`. The
 * unit is a power of two, given by its bits. For x = 0 the result is below -88. */
#define DEFINE_SCREEN_LOG(name, floats, ints)                                         \
  INLINE floats name(floats x, int32_t unit, const screen_constants *table) {         \
    const float *c = table->correction;                                               \
    const floats f = __builtin_convertvector((ints)x & table->fraction_mask, floats); \
    return __builtin_convertvector((ints)x - unit, floats) * table->per_bit +         \
           f * (c[0] + f * (c[1] + f * (c[2] + f * c[3])));                           \
  }
