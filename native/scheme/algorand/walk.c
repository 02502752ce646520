#include "scheme/algorand/walk.h"

#include "core/checksum.h"
#include "kernels/complex.h"
#include "scheme/sign/floating.h"

typedef sequential_sampler leaf_sampler;

/* The real part is drawn first. */
INLINE cplx sample_pair(leaf_sampler *source, cplx centre, tree_leaf leaf) {
  const double re = sequential_sample(source, centre.re, leaf.delta, leaf.gamma);
  return (cplx){re, sequential_sample(source, centre.im, leaf.delta, leaf.gamma)};
}

#include "scheme/sign/ffsampling.h"

NOINLINE void sample_tree_sequentially(int32_t *z, tree_view tree, double *scratch,
                                       sequential_sampler *source) {
  ffsampling(z, tree, scratch, source);
}

enum { TEST_LOGN = 5, TEST_N = 1 << TEST_LOGN, TEST_VALUES = (TEST_LOGN + 2) * TEST_N };
#define KNOWN_ANSWER UINT64_C(0x2dc5693b31d0444f)

bool sequential_walk_is_sound(void *workspace) {
  static const uint8_t seed[SEQUENTIAL_SEED_SIZE] = {0};
  struct {
    /* The tree's levels, then the walk's scratch, which starts with the two targets. */
    double values[(TEST_LOGN + WALK_POLYNOMIALS) * TEST_N];
    tree_leaf leaves[TEST_N];
    int32_t z[2 * TEST_N];
    sequential_sampler source;
  } *m = workspace;
  double *scratch = m->values + (size_t)TEST_LOGN * TEST_N;
  uint64_t faults = 0;
  for (int32_t i = 0; i < TEST_VALUES; i++)
    m->values[i] = fp_div(fp_from_int(((i * i * 7 + (i >> 2)) & 63) - 31), 19.0);
  for (int32_t i = 0; i < TEST_N; i++)
    m->leaves[i] = make_leaf(fp_from_int(9000 + 200 * i), (params){.logn = 9}, &faults);
  sequential_start(&m->source, seed);
  sample_tree_sequentially(m->z, (tree_view){m->leaves, scratch - TEST_N, TEST_LOGN}, scratch,
                           &m->source);
  checksum answer = {m->source.position, 0};
  checksum_add_sizes(&answer, scratch, (size_t)4 * TEST_N);
  for (size_t i = 0; i < (size_t)2 * TEST_N; i++) checksum_add(&answer, (uint32_t)m->z[i]);
  wipe(m, sizeof *m);
  return answer.sum_of_sums == KNOWN_ANSWER;
}
