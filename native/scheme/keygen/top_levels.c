#include "scheme/keygen/top_levels.h"

#include "kernels/complex.h"
#include "kernels/fft.h"
#include "scheme/sign/floating.h"

/* Slots 2u and 2u + 1 are the values at opposite points, whose square is point u of half the size.
 */
static void field_norm(double *half, const double *a, unsigned logm) {
  const size_t count = slot_count(logm);
  for (size_t u = 0; u < count / 2; u++) {
    slot_store(half, count / 2, u,
               cplx_mul(slot_load(a, count, 2 * u), slot_load(a, count, 2 * u + 1)));
  }
}

/* out(x) = out(x^2) a(-x), from coefficients of half the size to slots. */
static void lift(double *out, const double *a, unsigned logm, double *half) {
  const size_t count = slot_count(logm);
  copy_bytes(half, out, count * sizeof *half);
  fft_forward(half, logm - 1);
  for (size_t j = 0; j < count; j++) {
    slot_store(out, count, j,
               cplx_mul(slot_load(half, count / 2, j / 2), slot_load(a, count, j ^ 1)));
  }
}

static void to_integers(double *a, unsigned logm) {
  fft_inverse(a, logm);
  for (size_t i = 0; i < (size_t)1 << logm; i++) a[i] = fp_round(a[i]);
}

/* Takes the coefficients of F and G one depth down, and leaves them for this depth. One rounding
 * removes the whole quotient: it has at most 27 bits. */
static void lift_and_reduce(double *F, double *G, const double *f, const double *g, unsigned logm,
                            double *k) {
  const size_t count = slot_count(logm);
  lift(F, g, logm, k);
  lift(G, f, logm, k);
  fft_dot(k, F, f, G, g, logm);
  for (size_t j = 0; j < count; j++) {
    const double norm =
        fp_add(cplx_norm(slot_load(f, count, j)), cplx_norm(slot_load(g, count, j)));
    slot_store(k, count, j, cplx_scale(slot_load(k, count, j), fp_div(1.0, norm)));
  }
  to_integers(k, logm);
  fft_forward(k, logm);
  for (size_t j = 0; j < count; j++) {
    const cplx kj = slot_load(k, count, j);
    slot_store(F, count, j, cplx_sub(slot_load(F, count, j), cplx_mul(kj, slot_load(f, count, j))));
    slot_store(G, count, j, cplx_sub(slot_load(G, count, j), cplx_mul(kj, slot_load(g, count, j))));
  }
  to_integers(F, logm);
  to_integers(G, logm);
}

static void second_norm(bigpoly out, const int16_t *a, top_workspace *w) {
  const unsigned logn = out.logm + 2;
  fft_of_integers(w->f, a, logn);
  field_norm(w->g, w->f, logn);
  field_norm(w->f, w->g, logn - 1);
  fft_inverse(w->f, logn - 2);
  bigpoly_from_doubles(out, w->f);
}

void descend_top_levels(bigpoly f2, bigpoly g2, const basis *b, top_workspace *w) {
  second_norm(f2, b->f, w);
  second_norm(g2, b->g, w);
}

/* Stores the coefficients and leaves their FFT. The fault is one outside [-127, 127]. */
static fault_bit store_solution(int16_t *out, double *a, unsigned logn) {
  uint64_t faults = 0;
  for (size_t i = 0; i < (size_t)1 << logn; i++) {
    faults |= fp_reaches(a[i], 128.0);
    out[i] = (int16_t)fp_round_to_int(a[i]);
  }
  fft_forward(a, logn);
  return (fault_bit)(faults >> 32);
}

fault_bit ascend_top_levels(basis *b, bigpoly F2, bigpoly G2, top_workspace *w) {
  const unsigned logn = F2.logm + 2;
  /* Depth 1 uses only the first half of F and of G. */
  double *f1 = w->F + slot_count(logn), *g1 = w->G + slot_count(logn);
  fft_of_integers(w->f, b->f, logn);
  fft_of_integers(w->g, b->g, logn);
  field_norm(f1, w->f, logn);
  field_norm(g1, w->g, logn);
  bigpoly_to_doubles(w->F, F2);
  bigpoly_to_doubles(w->G, G2);
  lift_and_reduce(w->F, w->G, f1, g1, logn - 1, w->k);
  lift_and_reduce(w->F, w->G, w->f, w->g, logn, w->k);
  const fault_bit faults = store_solution(b->F, w->F, logn) | store_solution(b->G, w->G, logn);
  return faults | equation_fails(w->f, w->g, w->F, w->G, logn);
}
