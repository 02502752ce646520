/* BerExp on the next four candidates at once, or two where a vector holds no more. Those after the
 * first that is accepted or tied will be used again, so their verdicts never leave the vector unit.
 */
#pragma once

#include "backends/rv64/accept_constants.h"
#include "backends/rvv/lanes.h"

// NOLINTBEGIN(bugprone-reserved-identifier): scheme/ includes this, beyond our .clang-tidy.

enum { ACCEPT_WIDTH = 4 };
_Static_assert((int)ACCEPT_WIDTH <= (int)QUEUE_LOOKAHEAD, "a refill keeps too few candidates");

/* a + b x, for vectors. */
INLINE vreal plus_product(vreal a, vreal b, vreal x, size_t vl) {
  return vreal_add(a, vreal_mul(b, x, vl), vl);
}

INLINE vreal exp_quad(const double *c, vreal r, vreal r2, size_t vl) {
  return plus_product(vreal_add(vreal_mul(r, c[1], vl), c[0], vl),
                      vreal_add(vreal_mul(r, c[3], vl), c[2], vl), r2, vl);
}

/* For x other than -0. Rounding down would mean two writes to the rounding mode, and QEMU 7.2
 * aborts when the truncating conversion starts one of its blocks. So: to nearest, then back if that
 * rose. */
INLINE vint64m1_t floor_lanes(vreal x, size_t vl) {
  const vint64m1_t nearest = __riscv_vfcvt_x(x, vl);
  const vreal rest = vreal_sub(x, __riscv_vfcvt_f(nearest, vl), vl);
  return __riscv_vadd(nearest, __riscv_vsra(__riscv_vreinterpret_i64m1(rest), 63, vl), vl);
}

/* scalar_threshold, lane by lane. */
INLINE vreal thresholds_of(const double *z, const double *bias, double fraction, tree_leaf leaf,
                           const accept_constants *c, size_t vl) {
  const vreal distance = vreal_sub(vreal_load(z, vl), fraction, vl);
  const vreal x = vreal_sub(vreal_mul(vreal_mul(distance, distance, vl), leaf.delta, vl),
                            vreal_load(bias, vl), vl);
  const vint64m1_t k = floor_lanes(vreal_mul(x, c->inverse_ln2, vl), vl);
  const vint64m1_t scale =
      __riscv_vrsub(__riscv_vsll(k, 52, vl), (int64_t)unshifted_scale(leaf), vl);
  const vreal r = vreal_sub(x, vreal_mul(__riscv_vfcvt_f(k, vl), c->ln2, vl), vl);
  const vreal r2 = vreal_mul(r, r, vl), r4 = vreal_mul(r2, r2, vl);
  const vreal low =
      plus_product(exp_quad(c->exp, r, r2, vl), exp_quad(c->exp + 4, r, r2, vl), r4, vl);
  const vreal high = vreal_add(exp_quad(c->exp + 8, r, r2, vl), vreal_mul(r4, c->exp[12], vl), vl);
  return vreal_mul(plus_product(low, high, vreal_mul(r4, r4, vl), vl),
                   __riscv_vreinterpret_f64m1(scale), vl);
}

INLINE void accept_thresholds(double *out, const double *z, const double *bias, double fraction,
                              tree_leaf leaf) {
  const accept_constants constants = load_accept_constants();
  for (size_t i = 0, vl = real_lanes(ACCEPT_WIDTH); i < ACCEPT_WIDTH; i += vl) {
    __riscv_vse64(out + i, thresholds_of(z + i, bias + i, fraction, leaf, &constants, vl), vl);
  }
}

/* Drops rejected candidates from a queue that holds ACCEPT_WIDTH or more, and says whether the next
 * one is accepted. If not, it ties, or too few are left. */
INLINE bool skip_rejected(candidate_queue *queue, double fraction, tree_leaf leaf,
                          const accept_constants *c) {
  const size_t vl = real_lanes(ACCEPT_WIDTH);
  size_t i = queue->next, rejected;
  bool accepted;
  do {
    const vreal margin =
        vreal_sub(thresholds_of(queue->z + i, queue->bias + i, fraction, leaf, c, vl),
                  vreal_load(queue->prefix + i, vl), vl);
    const vbool64_t kept = __riscv_vmfge(margin, 0.0, vl),
                    sure = __riscv_vmfge(margin, c->exp[0], vl);
    rejected = declassify((uint32_t)__riscv_vcpop(__riscv_vmsbf(kept, vl), vl),
                          "the count of rejections is independent of the key");
    accepted =
        declassify((uint32_t)__riscv_vcpop(__riscv_vmand(__riscv_vmsof(kept, vl), sure, vl), vl),
                   "a tie has a fixed probability");
    i += rejected;
  } while (UNLIKELY(rejected == vl) && i + ACCEPT_WIDTH <= QUEUE_CAPACITY);
  queue->next = (uint32_t)i;
  return accepted;
}

// NOLINTEND(bugprone-reserved-identifier)

#include "backends/rv64/sample_pair.h"
