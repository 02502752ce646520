#pragma once

#include "scheme/keygen/bigpoly.h"

#define solve_integers OWN(solve_integers)

/* Solves the NTRU equation for two odd positive integers of one length: G = q (1/f mod g) and
 * F = (f G - q)/g, wrapped at that length. `scratch` has four times their words. The
 * fault is a common factor of f and g, and the outputs are then meaningless. */
fault_bit solve_integers(bigpoly F, bigpoly G, bigpoly f, bigpoly g, int32_t *scratch);
