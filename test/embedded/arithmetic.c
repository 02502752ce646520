/* Holds the assembly's floating point to the integer backend's C, which is itself tested against
 * the hardware. Writes the number of cases, or the operands of the first that differs. */
#include "../../examples/firmware/board/board.h"
#include "../integer/operands.h"
#include "backends/integer/binary64.h"

static uint64_t (*const assembly_add)(uint64_t, uint64_t) = binary64_add;
static uint64_t (*const assembly_mul)(uint64_t, uint64_t) = binary64_mul;
static void (*const assembly_add_sub)(uint64_t *, uint64_t *) = binary64_add_sub;

/* NOLINTBEGIN(bugprone-suspicious-include) */
#undef FSIMD_BACKEND
#define FSIMD_BACKEND integer
#include "backends/integer/binary64_add.c"
#include "backends/integer/binary64_mul.c"
/* NOLINTEND(bugprone-suspicious-include) */

enum { RANDOM_CASES = 2000000 };

static uint64_t cases, differing[2];
static bool failed;

/* Only the class of a result that is not finite is defined. */
static bool agree(uint64_t ours, uint64_t theirs) {
  return ours == theirs || (!is_finite(ours) && !is_finite(theirs));
}

static void check(uint64_t x, uint64_t y) {
  uint64_t sum = x, difference = y;
  assembly_add_sub(&sum, &difference);
  const uint64_t wanted_sum = binary64_add(x, y);
  cases++;
  if (failed || (agree(assembly_add(x, y), wanted_sum) && agree(sum, wanted_sum) &&
                 agree(difference, binary64_add(x, y ^ SIGN)) &&
                 agree(assembly_mul(x, y), binary64_mul(x, y)))) {
    return;
  }
  failed = true;
  differing[0] = x;
  differing[1] = y;
}

int main(void) {
  (void)edge_singles, (void)edge_integers;
  while (cases < RANDOM_CASES) random_case(check);
  edge_pairs(check);
  board_write(failed ? differing : &cases, failed ? sizeof differing : sizeof cases);
  return failed;
}
