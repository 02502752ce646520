#include "scheme/keygen/gaussian.h"

#include "core/secret.h"

enum { BATCH = 64, MAX_PARITY_TRIES = 256 };

/* For a deviation of 1.17 sqrt(q/2048), scaled by 2^63: P(x = 0), then P(|x| > k, given x != 0). */
static const uint64_t zero_threshold = 1283868770400643928;
static const uint64_t tail_thresholds[25] = {6416574995475331444,
                                             4078260278032692663,
                                             2353523259288686585,
                                             1227179971273316331,
                                             575931623374121527,
                                             242543240509105209,
                                             91437049221049666,
                                             30799446349977173,
                                             9255276791179340,
                                             2478152334826140,
                                             590642893610164,
                                             125206034929641,
                                             23590435911403,
                                             3948334035941,
                                             586753615614,
                                             77391054539,
                                             9056793210,
                                             940121950,
                                             86539696,
                                             7062824,
                                             510971,
                                             32764,
                                             1862,
                                             94,
                                             4};

/* A draw takes two words. All operands are below 2^63, so a difference's sign is a comparison.
 * The loops are written for the compiler to vectorize across draws. */
INLINE void draw_batch(int16_t *draws, shake *stream, size_t count) {
  const uint64_t low_bits = UINT64_MAX >> 1, opaque_zero = barrier32(0);
  uint64_t words[2 * BATCH];
  shake_squeeze_words(stream, words, 2 * count);
  for (size_t i = 0; i < count; i++) {
    const uint64_t first = words[2 * i], second = words[2 * i + 1] & (low_bits ^ opaque_zero);
    uint64_t magnitude = 1;
    UNROLL for (size_t k = 0; k < 25; k++) magnitude += (second - tail_thresholds[k]) >> 63;
    magnitude &= ((((first & low_bits) - zero_threshold) >> 63) ^ opaque_zero) - 1;
    const uint64_t negative = first >> 63 ^ opaque_zero;
    draws[i] = (int16_t)((magnitude ^ -negative) + negative);
  }
}

static NOINLINE void draw_coefficients(int16_t *coefficients, shake *stream, size_t count,
                                       unsigned logn) {
  int16_t draws[BATCH];
  if (logn == 10) {
    draw_batch(coefficients, stream, count);
    return;
  }
  draw_batch(draws, stream, 2 * count);
  /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): 2 count does not wrap */
  for (size_t i = 0; i < count; i++) coefficients[i] = (int16_t)(draws[2 * i] + draws[2 * i + 1]);
}

bool gaussian_polynomial(int16_t *coefficients, shake *stream, unsigned logn) {
  const size_t n = (size_t)1 << logn, step = BATCH >> (10 - logn);
  for (size_t i = 0; i < n; i += step) draw_coefficients(coefficients + i, stream, step, logn);
  uint16_t parity = 0;
  for (size_t i = 0; i < n - 1; i++) parity ^= (uint16_t)coefficients[i];
  for (unsigned tries = 0; tries < MAX_PARITY_TRIES; tries++) {
    if (declassify((parity ^ (uint32_t)coefficients[n - 1]) & 1, "every key has an odd sum"))
      return true;
    draw_coefficients(coefficients + n - 1, stream, 1, logn);
  }
  return false;
}
