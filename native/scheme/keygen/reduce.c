#include "scheme/keygen/reduce.h"

#include "kernels/complex.h"
#include "kernels/fft.h"

/* The quotient has thousands of bits, and a double sees only the top ones. So each pass finds the
 * next few, and takes 2^shift k (f, g) from (F, G). */
enum { BITS_PER_PASS = 25 };

static void approximate(double *out, bigpoly a) {
  bigpoly_to_doubles(out, a);
  fft_forward(out, a.logm);
}

/* k = round(2^exponent (F f* + G g*) / (f f* + g g*)). The fault is a k out of range. */
static fault_bit estimate_quotient(reduce_workspace *w, int exponent, unsigned logm) {
  const size_t m = (size_t)1 << logm;
  double *quotient = w->F;
  fft_dot(quotient, w->F, w->f, w->G, w->g, logm);
  for (size_t j = 0; j < m / 2; j++) {
    slot_store(quotient, m / 2, j, cplx_scale(slot_load(quotient, m / 2, j), w->inverse_norm[j]));
  }
  fft_inverse(quotient, logm);
  uint64_t faults = 0;
  for (size_t i = 0; i < m; i++) {
    const double value = fp_mul(quotient[i], fp_power_of_two(exponent));
    const uint32_t k = (uint32_t)fp_round_to_int(value);
    faults |= fp_reaches(value, 2147483647.0);
    /* Reversed and then negated, so that each coefficient of k f modulo x^m + 1 is one dot product.
     */
    w->k[m - 1 - i] = (int32_t)k;
    w->k[2 * m - 1 - i] = (int32_t)-k;
  }
  return (fault_bit)(faults >> 32);
}

bool reduce_in_passes(bigpoly *F, bigpoly *G, bigpoly f, bigpoly g, const depth_sizes *sizes,
                      reduce_workspace *w) {
  const size_t count = slot_count(f.logm);
  approximate(w->f, f);
  approximate(w->g, g);
  for (size_t j = 0; j < count; j++) {
    w->inverse_norm[j] = fp_div(
        1.0, fp_add(cplx_norm(slot_load(w->f, count, j)), cplx_norm(slot_load(w->g, count, j))));
  }
  for (int scale = WORD_BITS * sizes->lifted_length - sizes->least_bits; scale > -BITS_PER_PASS;
       scale -= BITS_PER_PASS) {
    const int shift = scale > 0 ? scale : 0;
    approximate(w->F, *F);
    approximate(w->G, *G);
    const fault_bit faults =
        estimate_quotient(w, bigpoly_dropped_bits(*F) - bigpoly_dropped_bits(f) - shift, f.logm);
    if (declassify(faults >> 31, "a rejected candidate is never used")) return false;
    /* A value that does not fit wraps. That breaks the equation, which is checked at the end. */
    F->length = G->length =
        min_size(F->length, whole_words((unsigned)shift + sizes->most_bits + 10 + WORD_BITS - 1));
    bigpoly_subtract_multiple(*F, f, w->k, (unsigned)shift);
    bigpoly_subtract_multiple(*G, g, w->k, (unsigned)shift);
  }
  bigpoly_truncate(F, sizes->reduced_length);
  bigpoly_truncate(G, sizes->reduced_length);
  return true;
}
