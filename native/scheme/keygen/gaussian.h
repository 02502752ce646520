#pragma once

#include "kernels/shake.h"

#define gaussian_polynomial OWN(gaussian_polynomial)

/* Draws f or g from the stream as the round-3 reference does. The last coefficient is drawn again
 * until the sum is odd; false means that 256 tries did not make it so. */
bool gaussian_polynomial(int16_t *coefficients, shake *stream, unsigned logn);
