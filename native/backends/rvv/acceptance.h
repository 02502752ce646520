/* SamplerZ: screens the next eight candidates of a queue at once, or four where a vector holds no
 * more. Those after the first that is not rejected will be used again, so their verdicts never
 * leave the vector unit. kernels/screen_logarithm.h has the mathematics. */
#pragma once

#include "backends/rv64/floor.h"
#include "backends/rvv/lanes.h"
#include "kernels/exact_test.h"

// NOLINTBEGIN(bugprone-reserved-identifier): scheme/ includes this, beyond our .clang-tidy.

typedef struct {
  float delta, log_gamma;
} screen_leaf;

INLINE screen_leaf screen_leaf_of(tree_leaf leaf) {
  const float *c = hide_address(log_constants);
  const float gamma = (float)leaf.gamma;
  uint32_t bits;
  copy_bytes(&bits, &gamma, sizeof bits);
  const float f = (float)(bits & FLOAT_FRACTION);
  return (screen_leaf){(float)leaf.delta, (float)(int32_t)(bits - FLOAT_ONE) * c[4] +
                                              f * (c[0] + f * (c[1] + f * (c[2] + f * c[3])))};
}

INLINE size_t screen_lanes(void) { return __riscv_vsetvl_e32m1(QUEUE_LOOKAHEAD); }

INLINE vfloat32m1_t load_row(const candidate_queue *queue, size_t row, size_t vl) {
  return __riscv_vle32_v_f32m1((const float *)queue->rows[row] + queue->next, vl);
}

typedef struct {
  uint32_t rejected; /* how many candidates in a row, up to screen_lanes() */
  uint32_t accepted; /* 0 if all were rejected, or the one after those is undecided */
} verdict;

/* `base` is the floor of the centre. */
INLINE verdict screen_candidates(const candidate_queue *queue, double centre, double base,
                                 screen_leaf leaf) {
  const size_t vl = screen_lanes();
  const vfloat32m1_t distance =
      __riscv_vfsub(load_row(queue, ROW_Z_PLUS_ONE, vl), (float)(centre - (base - 1)), vl);
  const vfloat32m1_t spread = __riscv_vfmul(__riscv_vfmul(distance, distance, vl), leaf.delta, vl);
  const vbool32_t kept =
      __riscv_vmfle(spread, __riscv_vfadd(load_row(queue, ROW_HIGH, vl), leaf.log_gamma, vl), vl);
  const vbool32_t sure =
      __riscv_vmfle(spread, __riscv_vfadd(load_row(queue, ROW_LOW, vl), leaf.log_gamma, vl), vl);
  return (verdict){
      declassify((uint32_t)__riscv_vcpop(__riscv_vmsbf(kept, vl), vl),
                 "the count of rejections is independent of the key"),
      declassify((uint32_t)__riscv_vcpop(__riscv_vmand(__riscv_vmsof(kept, vl), sure, vl), vl),
                 "an undecided candidate has a fixed probability")};
}

INLINE void ensure_candidates(sampler *state, size_t which) {
  if (UNLIKELY(queue_waiting(&state->queues[which]) < QUEUE_LOOKAHEAD)) queue_refill(state, which);
}

/* Goes on after a test that accepted nothing, and whose `rejected` candidates have been dropped,
 * until the queue's next candidate is an accepted one. */
static NOINLINE void screen_further(sampler *state, size_t which, uint32_t rejected, double centre,
                                    double delta, double gamma) {
  candidate_queue *queue = &state->queues[which];
  const tree_leaf leaf = {delta, gamma};
  const double base = (double)floor_to_int(centre);
  while (!queue_exhausted(queue)) {
    if (rejected < screen_lanes() && exact_accepts_next(queue, centre - base, leaf)) break;
    ensure_candidates(state, which);
    const verdict result = screen_candidates(queue, centre, base, screen_leaf_of(leaf));
    rejected = result.rejected;
    queue->next += rejected;
    if (result.accepted) return;
  }
  /* The exact test has taken its candidate. An exhausted queue must stay so, and in bounds. */
  queue->next -= queue->next > 0;
}

INLINE double take_sample(sampler *state, size_t which, verdict result, double centre, double base,
                          tree_leaf leaf) {
  candidate_queue *queue = &state->queues[which];
  queue->next += result.rejected;
  if (UNLIKELY(!result.accepted))
    screen_further(state, which, result.rejected, centre, leaf.delta, leaf.gamma);
  float z_plus_one;
  copy_words(&z_plus_one, queue->rows[ROW_Z_PLUS_ONE] + queue->next++, sizeof z_plus_one);
  return (base - 1) + (double)z_plus_one;
}

/* The two tests overlap in the pipeline. */
INLINE cplx sample_pair(sampler *state, cplx centre, tree_leaf leaf) {
  ensure_candidates(state, 0);
  ensure_candidates(state, 1);
  const screen_leaf screened = screen_leaf_of(leaf);
  const cplx base = {(double)floor_to_int(centre.re), (double)floor_to_int(centre.im)};
  const verdict first = screen_candidates(&state->queues[0], centre.re, base.re, screened);
  const verdict second = screen_candidates(&state->queues[1], centre.im, base.im, screened);
  const double re = take_sample(state, 0, first, centre.re, base.re, leaf);
  return (cplx){re, take_sample(state, 1, second, centre.im, base.im, leaf)};
}

// NOLINTEND(bugprone-reserved-identifier)
