/* Key generation. A seed gives the key of the round-3 reference, so the candidates, their order and
 * the verdict on each are fixed. Time may reveal anything about a rejected candidate. */
#include "kernels/complex.h"
#include "scheme/keygen/gaussian.h"
#include "scheme/keygen/solver.h"
#include "scheme/common/entry.h"
#include "scheme/sign/floating.h"
#include "scheme/sign/self_check.h"
#include "kernels/shortness.h"
#include "scheme/common/public_key.h"

/* One candidate in 20 or more passes, so this many fail with probability below 2^-300. */
enum { MAX_CANDIDATES = 4096, MAX_SMALL_NORM = 16822 };

typedef struct {
  shake stream;
  basis basis;
  union {
    struct {
      double f[MAX_N], g[MAX_N];
      int16_t h_ntt[MAX_N], f_ntt[MAX_N];
    } tests;
    solver_workspace solver;
  } scratch;
} keygen_workspace;
_Static_assert(sizeof(keygen_workspace) + 63 <= sizeof(fsimd_keygen_workspace),
               "the workspace is too small");

INLINE bool rejected(uint32_t top_bit) {
  return declassify(top_bit >> 31, "a rejected candidate is never used");
}

static uint32_t too_wide(const basis *b, params p) {
  const int16_t limit = (int16_t)((1 << (small_bits(p) - 1)) - 1);
  shortness sum = {0};
  shortness_add(&sum, b->f, degree_of(p), limit);
  shortness_add(&sum, b->g, degree_of(p), limit);
  return sum.outside | (MAX_SMALL_NORM - (uint32_t)sum.squared_norm);
}

/* The squared norm of the second Gram-Schmidt vector is 2 q^2 / n times the sum, over the slots, of
 * 1 / (|f|^2 + |g|^2). */
static uint32_t too_skewed(keygen_workspace *w, params p) {
  const unsigned logn = logn_of(p);
  const size_t count = slot_count(logn);
  double *f = w->scratch.tests.f, *g = w->scratch.tests.g, sum = 0;
  fft_of_integers(f, w->basis.f, logn);
  fft_of_integers(g, w->basis.g, logn);
  for (size_t j = 0; j < count; j++) {
    sum = fp_add(sum, fp_div(1.0, fp_add(cplx_norm(slot_load(f, count, j)),
                                         cplx_norm(slot_load(g, count, j)))));
  }
  const double gamma = fp_mul(fp_mul(sum, Q * Q), fp_power_of_two(1 - (int)logn));
  return (uint32_t)(fp_reaches(gamma, framing_of(p)->gamma_limit) >> 32);
}

static uint32_t singular(keygen_workspace *w, params p) {
  return nonzero_mask32(derive_public_key(w->scratch.tests.h_ntt, w->scratch.tests.f_ntt,
                                          (int16_t *)w->scratch.tests.f, &w->basis, logn_of(p)));
}

static bool next_candidate_passes(keygen_workspace *w, params p) {
  basis *b = &w->basis;
  const bool f_is_odd = gaussian_polynomial(b->f, &w->stream, logn_of(p));
  const bool g_is_odd = gaussian_polynomial(b->g, &w->stream, logn_of(p));
  return f_is_odd && g_is_odd && !rejected(too_wide(b, p)) && !rejected(too_skewed(w, p)) &&
         !rejected(singular(w, p)) && ntru_solve(b, logn_of(p), &w->scratch.solver);
}

static void start_stream(shake *stream, params p, const uint8_t *seed, size_t size) {
  const framing *rules = framing_of(p);
  shake_start(stream);
  if (rules->keygen_domain_size > 0) {
    shake_absorb(stream, (const uint8_t *)rules->keygen_domain, rules->keygen_domain_size);
    shake_absorb(stream, &p.logn, 1);
  }
  shake_absorb(stream, seed, size);
  shake_finish(stream);
}

static fsimd_status generate(keygen_workspace *w, params p, uint8_t *public_key,
                             uint8_t *secret_key) {
  for (unsigned candidate = 0; candidate < MAX_CANDIDATES; candidate++) {
    if (!next_candidate_passes(w, p)) continue;
    int16_t *h_ntt = w->scratch.tests.h_ntt;
    (void)singular(w, p); /* the solver overwrote h */
    declassify_bytes(h_ntt, degree_of(p) * sizeof *h_ntt, "h is the public key");
    secret_key_encode(secret_key, p, &w->basis, h_ntt);
    return public_key_encode(public_key, public_key_size(p), p, h_ntt);
  }
  return FSIMD_ERROR_GAVE_UP;
}

fsimd_status entry_keygen(const fsimd_scheme *scheme, uint8_t *public_key,
                          size_t public_key_capacity, uint8_t *secret_key,
                          size_t secret_key_capacity, const uint8_t *seed, size_t seed_size,
                          fsimd_keygen_workspace *workspace) {
  params p;
  TRY(params_check(&p, scheme));
  if (seed_size < FSIMD_MIN_SEED_SIZE) return FSIMD_ERROR_SEED;
  if (!public_key || !secret_key || !seed || !workspace) return FSIMD_ERROR_NULL;
  if (public_key_capacity < public_key_size(p) || secret_key_capacity < secret_key_size(p))
    return FSIMD_ERROR_BUFFER;
  keygen_workspace *w = cache_align(workspace);
  TRY(check_arithmetic(w));
  start_stream(&w->stream, p, seed, seed_size);
  const fsimd_status status = generate(w, p, public_key, secret_key);
  wipe(w, sizeof *w);
  return status;
}
