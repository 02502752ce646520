/* SamplerZ for any vector width: screens the next few candidates of a queue at once, takes the
 * first that is accepted and leaves the later ones queued. Those will be used again, so only the
 * index of the first lane that is not rejected, and whether it is undecided, may be seen.
 * kernels/screen_logarithm.h has the mathematics. */
#pragma once

#include "kernels/exact_test.h"
#include "kernels/vector.h"

_Static_assert((int)NARROW_LANES <= (int)QUEUE_LOOKAHEAD, "a refill keeps too few candidates");

DEFINE_SCREEN_LOG(narrow_log, narrow_f32, narrow_i32)

typedef struct {
  narrow_f32 delta, log_gamma;
} screen_leaf;

INLINE screen_leaf screen_leaf_of(tree_leaf leaf) {
  return (screen_leaf){
      narrow_f32_splat((float)leaf.delta),
      narrow_log(narrow_f32_splat((float)leaf.gamma), FLOAT_ONE, vector_table(&screen_table))};
}

typedef struct {
  uint32_t rejected;  /* how many candidates in a row, up to NARROW_LANES */
  uint32_t unsettled; /* 1 if all were rejected, or the one after those is undecided */
} verdict;

/* `base` is the floor of the centre. */
INLINE verdict screen_candidates(const candidate_queue *queue, double centre, double base,
                                 screen_leaf leaf) {
  const size_t i = queue->next;
  const narrow_f32 distance = narrow_f32_load(queue->rows[ROW_Z_PLUS_ONE] + i) -
                              narrow_f32_splat((float)((centre + 1) - base));
  const narrow_f32 spread = distance * distance * leaf.delta;
  const uint32_t rejected =
      narrow_f32_greater_bits(spread, narrow_f32_load(queue->rows[ROW_HIGH] + i) + leaf.log_gamma);
  const uint32_t unsure =
      narrow_f32_greater_bits(spread, narrow_f32_load(queue->rows[ROW_LOW] + i) + leaf.log_gamma);
  const uint32_t first = declassify((uint32_t)__builtin_ctz(~rejected),
                                    "the count of rejections is independent of the key");
  return (verdict){first, declassify((unsure | 1U << NARROW_LANES) >> first & 1,
                                     "an undecided candidate has a fixed probability")};
}

INLINE void ensure_candidates(sampler *state, size_t which) {
  if (UNLIKELY(queue_waiting(&state->queues[which]) < NARROW_LANES)) queue_refill(state, which);
}

/* Goes on after an unsettled test whose rejected candidates have been dropped, until the queue's
 * next candidate is an accepted one. */
static NOINLINE void screen_further(sampler *state, size_t which, bool undecided, double centre,
                                    double delta, double gamma) {
  candidate_queue *queue = &state->queues[which];
  const tree_leaf leaf = {delta, gamma};
  const double base = f64_floor(centre);
  while (!queue_exhausted(queue)) {
    if (undecided && exact_accepts_next(queue, centre - base, leaf)) break;
    ensure_candidates(state, which);
    const verdict result = screen_candidates(queue, centre, base, screen_leaf_of(leaf));
    queue->next += result.rejected;
    if (!result.unsettled) return;
    undecided = result.rejected < NARROW_LANES;
  }
  /* The exact test has taken its candidate. An exhausted queue must stay so, and in bounds. */
  queue->next -= queue->next > 0;
}

INLINE double take_sample(sampler *state, size_t which, verdict result, double centre, double base,
                          tree_leaf leaf) {
  candidate_queue *queue = &state->queues[which];
  queue->next += result.rejected;
  if (UNLIKELY(result.unsettled))
    screen_further(state, which, result.rejected < NARROW_LANES, centre, leaf.delta, leaf.gamma);
  float z_plus_one;
  copy_bytes(&z_plus_one, queue->rows[ROW_Z_PLUS_ONE] + queue->next++, sizeof z_plus_one);
  return (base - 1) + (double)z_plus_one;
}

/* The two tests overlap in the pipeline. */
INLINE cplx sample_pair(sampler *state, cplx centre, tree_leaf leaf) {
  ensure_candidates(state, 0);
  ensure_candidates(state, 1);
  const screen_leaf screened = screen_leaf_of(leaf);
  const cplx base = {f64_floor(centre.re), f64_floor(centre.im)};
  const verdict first = screen_candidates(&state->queues[0], centre.re, base.re, screened);
  const verdict second = screen_candidates(&state->queues[1], centre.im, base.im, screened);
  const double re = take_sample(state, 0, first, centre.re, base.re, leaf);
  return (cplx){re, take_sample(state, 1, second, centre.im, base.im, leaf)};
}
