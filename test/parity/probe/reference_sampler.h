/* The specification's sampler: sequential, on ChaCha20, with Horner's polynomial. It exists to
 * reproduce known answers, handles no real secret, and is not constant-time. */
#pragma once

#include "kernels/complex.h"
#include "kernels/base_sampler.h"
#include "kernels/exponential.h"
#include "probe.h"

typedef struct {
  uint32_t key[12];
  uint64_t counter;
  uint8_t buffer[512];
  size_t position;
  const uint8_t *script; /* if set, bytes come from here instead */
  bool traces;           /* reply with each leaf's centres, delta, gamma and samples */
} reference_sampler;

static void chacha_quarter(uint32_t *x, size_t a, size_t b, size_t c, size_t d) {
  static const uint8_t rotations[4] = {16, 12, 8, 7};
  for (size_t step = 0; step < 4; step++) {
    const size_t sum = step % 2 ? c : a, term = step % 2 ? d : b, mixed = step % 2 ? b : d;
    x[sum] += x[term];
    x[mixed] ^= x[sum];
    x[mixed] = x[mixed] << rotations[step] | x[mixed] >> (32 - rotations[step]);
  }
}

static void reference_refill(reference_sampler *s) {
  for (size_t lane = 0; lane < 8; lane++, s->counter++) {
    uint32_t input[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}, x[16];
    copy_bytes(input + 4, s->key, sizeof s->key);
    input[14] ^= (uint32_t)s->counter;
    input[15] ^= (uint32_t)(s->counter >> 32);
    copy_bytes(x, input, sizeof x);
    for (size_t round = 0; round < 20; round++) {
      const size_t slant = round % 2;
      for (size_t i = 0; i < 4; i++) {
        chacha_quarter(x, i, 4 + (i + slant) % 4, 8 + (i + 2 * slant) % 4,
                       12 + (i + 3 * slant) % 4);
      }
    }
    for (size_t i = 0; i < 64; i++)
      s->buffer[32 * (i / 4) + 4 * lane + i % 4] =
          (uint8_t)((x[i / 4] + input[i / 4]) >> 8 * (i % 4));
  }
  s->position = 0;
}

static void reference_seed(reference_sampler *s, const uint8_t seed[56]) {
  for (size_t i = 0; i < 12; i++) s->key[i] = (uint32_t)load_le64(seed + 4 * i);
  s->counter = load_le64(seed + 48);
  reference_refill(s);
}

static uint8_t draw8(reference_sampler *s) {
  if (s->script) return s->script[s->position++];
  const uint8_t byte = s->buffer[s->position++];
  if (s->position == sizeof s->buffer) reference_refill(s);
  return byte;
}

static int32_t draw_half_gaussian(reference_sampler *s) {
  if (!s->script && s->position >= 503) reference_refill(s);
  uint64_t low = 0;
  for (unsigned i = 0; i < 8; i++) low |= (uint64_t)draw8(s) << 8 * i;
  const uint32_t high = (uint32_t)draw8(s) << 1 | (uint32_t)(low >> 63);
  int32_t y = 0;
  for (size_t k = 0; k < RCDT_ENTRIES; k++) {
    const uint64_t entry = (uint64_t)rcdt[k].middle << 32 | rcdt[k].low;
    y += rcdt[k].high > high || (rcdt[k].high == high && entry > (low & UINT64_MAX >> 1));
  }
  return y;
}

/* 2^63 gamma exp(-x), truncated. */
static uint64_t approximate_exp(double x, double gamma) {
  static const double c[13] = {EXP_COEFFICIENTS};
  double y = c[12];
  for (size_t j = 12; j-- > 0;) y = fp_add(c[j], fp_mul(y, x));
  const uint64_t bits = fp_bits(fp_mul(y, gamma));
  return (bits << 11 | UINT64_C(1) << 63) >> (1023 - (bits >> 52));
}

/* 2^64 times the probability of accepting z. */
static uint64_t reference_probability(int32_t z, double fraction, tree_leaf leaf) {
  const int32_t y = z > 0 ? z - 1 : -z;
  const double distance = fp_sub(fp_from_int(z), fraction);
  const double x = fp_sub(fp_mul(fp_mul(distance, distance), leaf.delta),
                          fp_mul(fp_from_int(y * y), SAMPLER_KAPPA));
  const double k = fp_bits(x) >> 63 ? 0.0 : fp_floor(fp_mul(x, INVERSE_LN2));
  const int64_t shift = fp_round_to_int(k);
  return (2 * approximate_exp(fp_sub(x, fp_mul(k, LN2)), leaf.gamma) - 1) >>
         (shift < 63 ? shift : 63);
}

static NOINLINE double reference_sample(reference_sampler *s, double centre, tree_leaf leaf) {
  const double base = fp_floor(centre);
  for (;;) {
    const int32_t y = draw_half_gaussian(s), z = draw8(s) & 1 ? y + 1 : -y;
    const uint64_t probability = reference_probability(z, fp_sub(centre, base), leaf);
    int difference = 0;
    for (int shift = 56; shift >= 0 && difference == 0; shift -= 8)
      difference = draw8(s) - (uint8_t)(probability >> shift);
    if (difference < 0) return fp_add(base, fp_from_int(z));
  }
}

static cplx sample_pair(reference_sampler *s, cplx centre, tree_leaf leaf) {
  const double re = reference_sample(s, centre.re, leaf), im = reference_sample(s, centre.im, leaf);
  if (s->traces)
    reply_doubles((const double[]){centre.re, centre.im, leaf.delta, leaf.gamma, re, im}, 6);
  return (cplx){re, im};
}
