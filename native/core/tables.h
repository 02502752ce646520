/* Constants that all backends share. tools/tables.ts writes the table_*.c files. */
#pragma once

#include "core/base.h"

/* Entry m/4 + u is w(m, u) = exp(i pi (4 rev(u) + 1) / m), correctly rounded. */
extern const double fsimd_twiddle_re[MAX_N / 2];
extern const double fsimd_twiddle_im[MAX_N / 2];

/* Entry i is 7^rev10(i) mod q, centred. The inverse of entry b + u is minus entry 2b - 1 - u. */
#ifdef FSIMD_COMPUTED_ROOTS
/* In a WebAssembly module the table would add 2 KB to the download. */
extern int16_t fsimd_ntt_roots[MAX_N];
void fsimd_compute_ntt_roots(void);
#else
extern const int16_t fsimd_ntt_roots[MAX_N];
#endif

extern const uint64_t fsimd_keccak_round_constants[24];

/* The reference solver holds a depth's integers modulo a product P of primes and loses a candidate
 * whose values reach P/2. These are the top words of P/2, for f and g and for the lifted F and G.
 */
extern const int32_t fsimd_solver_limits[10][2];
