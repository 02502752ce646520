#pragma once

#include "scheme/keygen/bigpoly.h"

#define solve_integers OWN(solve_integers)

/* Solves the NTRU equation for two odd positive integers of one length: G = q (1/f mod g) and
 * F = (f G - q)/g, wrapped at that length. `scratch` has four times their words. The top bit of the
 * result is set, and the outputs are meaningless, if f and g have a common factor. */
uint32_t solve_integers(bigpoly F, bigpoly G, bigpoly f, bigpoly g, int32_t *scratch);
