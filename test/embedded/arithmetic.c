/* Holds the assembly's floating point to the integer backend's C, which is itself tested against
 * the hardware. Writes the number of cases, or the operands of the first that differs. */
#include "../../examples/firmware/board/board.h"
#include "../integer/operands.h"
#include "backends/integer/binary64.h"

static uint64_t (*const assembly_add)(uint64_t, uint64_t) = binary64_add;
static uint64_t (*const assembly_mul)(uint64_t, uint64_t) = binary64_mul;
static uint64_t (*const assembly_div)(uint64_t, uint64_t) = binary64_div;
static uint64_t (*const assembly_sqrt)(uint64_t) = binary64_sqrt;
static uint64_t (*const assembly_from_int)(int32_t) = binary64_from_int;
static void (*const assembly_add_sub)(uint64_t *, uint64_t *) = binary64_add_sub;

/* NOLINTBEGIN(bugprone-suspicious-include) */
#undef FSIMD_BACKEND
#define FSIMD_BACKEND integer
#include "backends/integer/binary64_add.c"
#include "backends/integer/binary64_div.c"
#include "backends/integer/binary64_from_int.c"
#include "backends/integer/binary64_mul.c"
#include "backends/integer/binary64_sqrt.c"
/* NOLINTEND(bugprone-suspicious-include) */

enum { RANDOM_CASES = 300000 };

static uint64_t cases, differing[2];
static bool failed;

/* Only the class of a result that is not finite is defined. */
static bool agree(uint64_t ours, uint64_t theirs) {
  return ours == theirs || (!is_finite(ours) && !is_finite(theirs));
}

static void record(bool agreed, uint64_t x, uint64_t y) {
  cases++;
  if (agreed || failed) return;
  failed = true;
  differing[0] = x;
  differing[1] = y;
}

static void check_pair(uint64_t x, uint64_t y) {
  uint64_t sum = x, difference = y;
  assembly_add_sub(&sum, &difference);
  const uint64_t wanted_sum = binary64_add(x, y);
  record(agree(assembly_add(x, y), wanted_sum) && agree(sum, wanted_sum) &&
             agree(difference, binary64_add(x, y ^ SIGN)) &&
             agree(assembly_mul(x, y), binary64_mul(x, y)) &&
             agree(assembly_div(x, y), binary64_div(x, y)),
         x, y);
}

static void check_root(uint64_t x, uint64_t y) {
  record(agree(assembly_sqrt(x), binary64_sqrt(x)), x, y);
}

static void check_integer(uint64_t x, uint64_t y) {
  record(assembly_from_int((int32_t)x) == binary64_from_int((int32_t)x), x, y);
}

int main(void) {
  for (size_t i = 0; i < RANDOM_CASES; i++) {
    random_case(check_pair);
    random_case(check_root);
    check_integer(random_word() >> (i % 64), 0);
  }
  edge_pairs(check_pair);
  edge_singles(check_root);
  edge_integers(check_integer);
  board_write(failed ? differing : &cases, failed ? sizeof differing : sizeof cases);
  return failed;
}
