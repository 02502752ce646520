/* The FFT family. A polynomial has 2^logn doubles: its coefficients, or the real parts of its
 * 2^(logn-1) slots and then their imaginary parts. Every backend gives the same bits, up to the
 * sign of a zero. logn runs from 1 to MAX_LOGN unless stated. Nothing needs alignment. */
#pragma once

#include "core/base.h"

#define fft_adjust OWN(fft_adjust)
#define fft_dot OWN(fft_dot)
#define fft_forward OWN(fft_forward)
#define fft_inverse OWN(fft_inverse)
#define fft_ldl OWN(fft_ldl)
#define fft_merge OWN(fft_merge)
#define fft_multiply OWN(fft_multiply)
#define fft_split OWN(fft_split)
#define fft_split_level OWN(fft_split_level)

/* fft.c: in place. */
void fft_forward(double *a, unsigned logn);
void fft_inverse(double *a, unsigned logn);

/* fft_slots.c: slot by slot. An output may be one of the inputs. */

/* out = (a b) scale */
void fft_multiply(double *out, const double *a, const double *b, double scale, unsigned logn);
/* out = a conj(b) + c conj(d) */
void fft_dot(double *out, const double *a, const double *b, const double *c, const double *d,
             unsigned logn);
/* Factors [[a, c], [conj c, d]] into its off-diagonal l and the diagonal (a, e). */
void fft_ldl(double *l, double *e, const double *a, const double *c, const double *d,
             unsigned logn);
/* t0 += (t1 - z1) l. The parts of l are given apart, since it lies inside a level of the tree. */
void fft_adjust(double *t0, const double *t1, const double *z1, const double *l_re,
                const double *l_im, unsigned logn);

/* fft_split.c: logn >= 2, the halves have size logn - 1, and no buffers overlap. */
void fft_split(double *even, double *odd, const double *whole, unsigned logn);
void fft_merge(double *whole, const double *even, const double *odd, unsigned logn);

/* Splits a whole level of the tree. The slots of `first` and of `second` are runs, each the slots
 * of one polynomial of size logm. `even` and `odd` get the halves of the runs of `first`, then
 * those of `second`. All four have size logn, with logn >= 9 and logn >= logm >= 2. */
void fft_split_level(double *even, double *odd, const double *first, const double *second,
                     unsigned logm, unsigned logn);
