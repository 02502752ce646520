/* The value-by-value part of kernels/ntt.h. */
#include "backends/neon/barrett.h"
#include "kernels/ntt.h"

/* A product is a chain of dependent multiplications, so this many vectors go side by side. */
enum { WAYS = 4, STEP = WAYS * VI16_LANES };

/* For any a and a centred b. The result is centred. */
INLINE int16x8x4_t times(int16x8x4_t a, int16x8x4_t b) {
  UNROLL for (size_t i = 0; i < WAYS; i++) {
    a.val[i] = barrett_centre(barrett_product(a.val[i], multiplier_of(b.val[i])));
  }
  return a;
}

void ntt_multiply(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn) {
  assert_within(a, logn, Q);
  assert_within(b, logn, HALF_Q);
  for (const int16_t *end = a + ((size_t)1 << logn); a < end; a += STEP, b += STEP, out += STEP) {
    vst1q_s16_x4(out, times(vld1q_s16_x4(a), vld1q_s16_x4(b)));
  }
}

/* x^(q - 2), where q - 2 is binary 10 and then twelve ones. */
static int16x8x4_t reciprocal(int16x8x4_t x) {
  int16x8x4_t power = times(x, x);
  for (size_t ones = 0; ones < 12; ones++) power = times(times(power, power), x);
  return power;
}

/* Montgomery's trick in each lane. On the way up, `out` takes the products of the values before. */
uint32_t ntt_invert(int16_t *out, const int16_t *a, unsigned logn) {
  assert_within(a, logn, HALF_Q);
  const size_t n = (size_t)1 << logn;
  int16x8x4_t running = vld1q_s16_x4(a);
  for (size_t j = STEP; j < n; j += STEP) {
    vst1q_s16_x4(out + j, running);
    running = times(running, vld1q_s16_x4(a + j));
  }
  uint16x8_t zeros = vdupq_n_u16(0);
  UNROLL for (size_t i = 0; i < WAYS; i++) zeros |= vceqzq_s16(running.val[i]);
  running = reciprocal(running);
  for (size_t j = n - STEP; j > 0; j -= STEP) {
    vst1q_s16_x4(out + j, times(vld1q_s16_x4(out + j), running));
    running = times(vld1q_s16_x4(a + j), running);
  }
  vst1q_s16_x4(out, running);
  return vmaxvq_u16(zeros);
}
