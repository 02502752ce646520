/* kernels/screen.h in single precision, with the rows and roundings of kernels/vector/screen.c. */
#pragma once

#include "kernels/screen_logarithm.h"

#define screen_prepare OWN(screen_prepare)

void screen_prepare(queue_row *rows, size_t from, size_t count);

static const float log_constants[5] = {LOG_CORRECTION, LOG_PER_BIT};
