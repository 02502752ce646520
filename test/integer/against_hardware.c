/* Runs one operation of the integer backend and of the hardware on the same operands.
 *
 *   against_hardware OPERATION edges|NUMBER_OF_RANDOM_CASES
 *
 * Prints the number of cases, or the first that differs. */
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "operands.h"
#include "operations.h"

static const operation *tested;
static unsigned long cases;

static uint64_t flush(uint64_t x) { return exponent_field(x) == 0 ? x & SIGN : x; }

static bool was_rounded_up_to_normal(uint64_t x, uint64_t y, uint64_t result) {
  if ((result & ~SIGN) != number(0, 1, 0)) return false;
  fesetround(FE_TOWARDZERO);
  const uint64_t truncated = tested->hardware(flush(x), flush(y));
  fesetround(FE_TONEAREST);
  return truncated != result;
}

/* The contract of binary64.h. */
static bool agrees(uint64_t x, uint64_t y, uint64_t ours, uint64_t hardware) {
  if (tested->kind == TO_INTEGER || tested->kind == FROM_INTEGER) return ours == hardware;
  if (!is_finite(x) || (tested->kind == BINARY && !is_finite(y)) || !is_finite(hardware))
    return !is_finite(ours);
  if (ours == (was_rounded_up_to_normal(x, y, hardware) ? hardware & SIGN : flush(hardware)))
    return true;
  const bool has_subnormal = x != flush(x) || (tested->kind == BINARY && y != flush(y));
  return has_subnormal && (ours | hardware) << 1 == 0;
}

static void check(uint64_t x, uint64_t y) {
  const uint64_t ours = tested->ours(x, y);
  if (tested->below_2_51 && exponent_field(x) >= 1023 + 51) return;
  const uint64_t hardware = tested->hardware(tested->kind == FROM_INTEGER ? x : flush(x), flush(y));
  cases++;
  if (agrees(x, y, ours, hardware)) return;
  printf("%016llx, %016llx give %016llx, not %016llx\n", (unsigned long long)x,
         (unsigned long long)y, (unsigned long long)ours, (unsigned long long)hardware);
  exit(1);
}

int main(int count, char **words) {
  for (size_t i = 0; count == 3 && i < OPERATIONS; i++) {
    if (strcmp(words[1], operations[i].name) == 0) tested = &operations[i];
  }
  if (!tested) return 2;
  if (strcmp(words[2], "edges") != 0) {
    const unsigned long wanted = strtoul(words[2], NULL, 10);
    while (cases < wanted) random_case(check);
  } else if (tested->kind == BINARY) {
    edge_pairs(check);
  } else if (tested->kind == FROM_INTEGER) {
    edge_integers(check);
  } else {
    edge_singles(check);
  }
  printf("%lu\n", cases);
  return 0;
}
