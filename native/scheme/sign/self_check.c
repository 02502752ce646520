/* The known answer is a checksum of every bit that the floating-point kernels give on fixed inputs.
 * That is thousands of roundings, so a build that fuses or reorders any kernel's operations misses
 * it. */
#include "scheme/sign/self_check.h"

#include "core/checksum.h"
#include "kernels/exact_test.h"
#include "kernels/fft.h"
#include "scheme/sign/floating.h"
#include "scheme/sign/tree_walk.h"

/* Hardware runs at a real degree, since some backends have other code for small sizes. No flag can
 * change how software rounds, so there a small size will do, and is cheap enough to need no memory
 * of having passed. */
enum { LOGN = FP_IN_SOFTWARE ? 3 : 9, N = 1 << LOGN, WALK_LOGN = 5, WALK_N = 1 << WALK_LOGN };
#define KNOWN_ANSWER (FP_IN_SOFTWARE ? UINT64_C(0xed71c2afa2be19dd) : UINT64_C(0x679c8a8df0c30dba))

typedef struct {
  double a[N], b[N];
  union {
    struct {
      double c[N], d[N], e[N];
    };
    struct {
      sampler source;
      double scratch[WALK_POLYNOMIALS * WALK_N];
      tree_leaf leaves[WALK_N];
      int32_t z[2 * WALK_N];
    };
  };
} check_memory;
_Static_assert(sizeof(check_memory) <= SELF_CHECK_MEMORY, "the workspace is too small");

static void run_transforms(checksum *answer, check_memory *m) {
  for (size_t i = 0; i < N; i++) {
    m->a[i] = fp_from_int((int32_t)((i * i * 37 + 11 + (i >> 3)) & 63) - 31);
    m->b[i] = fp_from_int((int32_t)((i * i * i * 21 + i * 6) >> 4 & 31) - 15);
  }
  fft_forward(m->a, LOGN);
  fft_forward(m->b, LOGN);
  fft_multiply(m->d, m->a, m->b, INVERSE_Q, LOGN);
  fft_dot(m->c, m->a, m->a, m->b, m->b, LOGN);
  fft_dot(m->d, m->a, m->d, m->b, m->a, LOGN);
  checksum_add_sizes(answer, m->c, (size_t)2 * N);
  fft_ldl(m->d, m->e, m->c, m->d, m->c, LOGN);
  fft_adjust(m->b, m->a, m->c, m->d, m->d + N / 2, LOGN);
  fft_split(m->a, m->a + N / 2, m->d, LOGN);
  fft_merge(m->c, m->a, m->e, LOGN);
  fft_inverse(m->b, LOGN);
  checksum_add_sizes(answer, m->a, (size_t)5 * N);
}

/* A walk of a made-up tree. Its lowest levels are code of their own, whose roundings reach the
 * scratch through the merged samples. */
static void run_walk(checksum *answer, check_memory *m) {
  static const uint8_t seed[SAMPLER_SEED_SIZE] = {0};
  fft_split_level(m->c, m->e, m->d, m->a, 3, LOGN);
  checksum_add_sizes(answer, m->c, (size_t)3 * N);
  uint64_t faults = 0;
  for (size_t i = 0; i < WALK_N; i++) {
    m->leaves[i] = make_leaf(fp_from_int(9000 + 200 * (int32_t)i), (params){.logn = 9}, &faults);
    m->scratch[i] =
        exact_threshold((candidate)(i << 12), fp_mul(m->leaves[i].gamma, 0.7), m->leaves[i]);
    m->scratch[WALK_N + i] = fp_div(m->scratch[i], 3.0);
  }
  checksum_add_sizes(answer, m->scratch, (size_t)2 * WALK_N);
  sampler_init(&m->source, seed, 2);
  sample_tree(m->z, (tree_view){m->leaves, m->a + N / 2, WALK_LOGN}, m->scratch, &m->source);
  checksum_add_sizes(answer, m->scratch, (size_t)4 * WALK_N);
  for (size_t i = 0; i < (size_t)2 * WALK_N; i++) checksum_add(answer, (uint32_t)m->z[i]);
}

static NOINLINE bool gives_known_answer(check_memory *m) {
  checksum answer = {0};
  run_transforms(&answer, m);
  if (!FP_IN_SOFTWARE) run_walk(&answer, m);
  wipe(m, FP_IN_SOFTWARE ? sizeof(double[5 * N]) + 64 : sizeof *m);
  return answer.sum_of_sums == KNOWN_ANSWER;
}

INLINE bool rounds_to_nearest(void) {
  static const double numbers[2] = {1.0, 0x1p-54};
  const volatile double *from = numbers;
  const double one = from[0], quarter_ulp = from[1];
  return fp_bits(fp_add(one, quarter_ulp)) == fp_bits(1.0) &&
         fp_bits(fp_sub(one, fp_half(quarter_ulp))) == fp_bits(1.0);
}

fsimd_status check_arithmetic(void *workspace) {
  if (FP_IN_SOFTWARE) return gives_known_answer(workspace) ? FSIMD_OK : FSIMD_ERROR_FLOATING_POINT;
  /* Threads that race here all run the check, and store the same value. */
  static bool has_passed;
  if (!rounds_to_nearest()) return FSIMD_ERROR_FLOATING_POINT;
  if (__atomic_load_n(&has_passed, __ATOMIC_RELAXED)) return FSIMD_OK;
  if (!gives_known_answer(workspace)) return FSIMD_ERROR_FLOATING_POINT;
  __atomic_store_n(&has_passed, true, __ATOMIC_RELAXED);
  return FSIMD_OK;
}
