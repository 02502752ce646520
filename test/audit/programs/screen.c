/* Holds a vector backend's screen against the exact test, for every z and every prefix that the
 * screen can tell apart. Reads a `grid`, and writes its `findings`. */
#include "../../parity/probe/probe.h"
#include "kernels/vector.h"

/* The two sides of the screen's latest comparisons: with the high edge, and with the low one. */
static struct {
  narrow_f32 left, right[2];
  unsigned count;
} compared;

INLINE uint32_t note_comparison(narrow_f32 left, narrow_f32 right) {
  compared.left = left;
  compared.right[compared.count++ % 2] = right;
  return narrow_f32_greater_bits(left, right);
}

#define narrow_f32_greater_bits note_comparison
#include "kernels/acceptance.h"

enum { LEAST_Z = -18, MOST_Z = 19, UNSEEN_BITS = PREFIX_BITS - SCREEN_BITS, MOST_POINTS = 8192 };

static struct {
  uint32_t centre_count, leaf_count;
  double centres[MOST_POINTS];
  tree_leaf leaves[MOST_POINTS];
} grid;

static struct {
  double verdicts, contradictions, not_three_undecided, subnormals;
  double worst_error, worst_log_gamma;
} findings;

/* Every prefix, from the highest down, so that runs of rejections end in each lane. */
enum { SPAN = 64, QUEUES = SCREEN_STEPS / SPAN };
static candidate_queue queues[QUEUES];
static int32_t prefix_at(size_t place) { return SCREEN_STEPS - 1 - (int32_t)place; }

/* The series of 2 artanh, since WebAssembly has no library. */
static double logarithm(double x) {
  double sum = 0;
  while (x < 0.7) x *= 2, sum -= LN2;
  const double t = (x - 1) / (x + 1);
  double power = 2 * t;
  for (int k = 1; k < 20; k += 2, power *= t * t) sum += power / k;
  return sum;
}

static void raise_to(double *most, double value) {
  if (!(value <= *most)) *most = value;
}

static void note_float(float value) {
  findings.subnormals += value != 0 && !(__builtin_fabsf(value) >= 0x1p-126F);
}

/* x86 keeps flags for subnormal operands and results, which also cover the steps in between. */
static void note_processor_flags(bool counts) {
#ifdef __x86_64__
  enum { DENORMAL_OR_UNDERFLOW = 0x12 };
  __asm__ volatile("" : : : "memory");
  findings.subnormals += counts && _mm_getcsr() & DENORMAL_OR_UNDERFLOW;
  _mm_setcsr(_mm_getcsr() & ~DENORMAL_OR_UNDERFLOW);
  __asm__ volatile("" : : : "memory");
#endif
  (void)counts;
}

static void fill_queues(int32_t z) {
  note_processor_flags(false);
  for (size_t q = 0; q < QUEUES; q++) {
    for (size_t i = 0; i < SPAN + 16; i++) {
      const int32_t p = prefix_at(q * SPAN + i) & (SCREEN_STEPS - 1);
      queues[q].rows[0][i] = make_candidate(z, p << UNSEEN_BITS | ((p + z) & 7));
    }
    screen_prepare(queues[q].rows, 0, SPAN + 16);
  }
  note_processor_flags(true);
}

INLINE verdict screen_at(size_t place, double centre, screen_leaf leaf) {
  candidate_queue *queue = &queues[place / SPAN];
  queue->next = place % SPAN;
  return screen_candidates(queue, centre, f64_floor(centre), leaf);
}

/* The exact test accepts a whole step that lies below its threshold, and rejects one above it. */
static NOINLINE void check_verdicts(double centre, tree_leaf leaf, double threshold) {
  const screen_leaf screened = screen_leaf_of(leaf);
  const double steps = threshold / (1 << UNSEEN_BITS);
  uint32_t undecided = 0, contradictions = 0;
  size_t place = 0;
  while (place < SCREEN_STEPS) {
    const verdict result = screen_at(place, centre, screened);
    place = min_size(place + result.rejected, SCREEN_STEPS);
    contradictions += result.rejected > 0 && !(prefix_at(place - 1) > steps);
    if (result.rejected == NARROW_LANES || place == SCREEN_STEPS) continue;
    undecided += result.unsettled;
    contradictions += !result.unsettled && !(prefix_at(place) + 1 <= steps);
    place++;
  }
  findings.verdicts += (double)place;
  findings.contradictions += contradictions;
  findings.not_three_undecided += undecided != 3;
}

/* How far one side of the comparison goes above its true value, and how far below. */
typedef struct {
  double above, below;
} error_range;

static void note_error(error_range *range, float value, double truth) {
  note_float(value);
  raise_to(&range->above, value - truth);
  raise_to(&range->below, truth - value);
}

/* The edges for v below 2 and above 4094 are out of reach on purpose, and have no true value. */
static error_range right_errors(double bias, tree_leaf leaf) {
  static double logs[SCREEN_STEPS];
  for (int v = 2; logs[SCREEN_STEPS - 2] == 0; v++) logs[v] = logarithm((double)v / SCREEN_STEPS);
  const double common = bias + logarithm(leaf.gamma);
  error_range range = {0, 0};
  for (size_t place = 0; place < SCREEN_STEPS; place++) {
    (void)screen_at(place, 0, screen_leaf_of(leaf));
    for (int edge = 0; edge < 2; edge++) {
      const int32_t v = prefix_at(place) + (edge == 0 ? -1 : 2);
      if (v >= 2 && v <= SCREEN_STEPS - 2)
        note_error(&range, compared.right[edge][0], common - logs[v]);
    }
  }
  return range;
}

static void check_leaf(int32_t z, tree_leaf leaf) {
  const candidate c = make_candidate(z, 0);
  error_range left = {0, 0};
  for (size_t i = 0; i < grid.centre_count; i++) {
    const double centre = grid.centres[i], fraction = centre - f64_floor(centre);
    const double threshold = exact_threshold(c, fraction, leaf);
    note_processor_flags(false);
    check_verdicts(centre, leaf, threshold);
    note_processor_flags(true);
    (void)screen_at(0, centre, screen_leaf_of(leaf));
    note_error(&left, compared.left[0], (z - fraction) * (z - fraction) * leaf.delta);
  }
  const error_range right = right_errors(candidate_y(c) * candidate_y(c) * SAMPLER_KAPPA, leaf);
  raise_to(&findings.worst_error, left.above + right.below);
  raise_to(&findings.worst_error, left.below + right.above);
}

/* A grid could miss the polynomial's worst point, so this takes every float from 0.7 to 1. */
static void check_log_gamma(void) {
  for (uint32_t bits = 0x3f333333; bits <= FLOAT_ONE; bits++) {
    float gamma;
    copy_bytes(&gamma, &bits, sizeof gamma);
    const float value = screen_leaf_of((tree_leaf){0.25, gamma}).log_gamma[0];
    note_float(value);
    raise_to(&findings.worst_log_gamma, __builtin_fabs(value - logarithm(gamma)));
  }
}

int probe_serve(void) {
  probe_read(&grid, 2 * sizeof(uint32_t));
  if (grid.centre_count > MOST_POINTS || grid.leaf_count > MOST_POINTS) return 2;
  probe_read(grid.centres, grid.centre_count * sizeof *grid.centres);
  probe_read(grid.leaves, grid.leaf_count * sizeof *grid.leaves);
  for (int32_t z = LEAST_Z; z <= MOST_Z; z++) {
    fill_queues(z);
    for (size_t i = 0; i < grid.leaf_count; i++) check_leaf(z, grid.leaves[i]);
  }
  check_log_gamma();
  probe_write(&findings, sizeof findings);
  return 0;
}
