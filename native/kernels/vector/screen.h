/* kernels/screen.h in single precision, for any vector width. */
#pragma once

#include "kernels/screen_logarithm.h"
#include "kernels/vector.h"

#define screen_prepare OWN(screen_prepare)

void screen_prepare(queue_row *rows, size_t from, size_t count);

/* Defines `name`, the logarithm of x / unit in the vector type `floats`, whose bits are `ints`. The
 * unit is a power of two, given by its bits. For x = 0 the result is below -88. */
#define DEFINE_SCREEN_LOG(name, floats, ints)                                   \
  INLINE floats name(floats x, int32_t unit, const float *c) {                  \
    const floats f = __builtin_convertvector((ints)x & FLOAT_FRACTION, floats); \
    return __builtin_convertvector((ints)x - unit, floats) * c[4] +             \
           f * (c[0] + f * (c[1] + f * (c[2] + f * c[3])));                     \
  }

static const float log_constants[5] = {LOG_CORRECTION, LOG_PER_BIT};
