/* Each function of the integer backend's fp.h, beside what the hardware does for it. */
#pragma once

#include "kernels/fp.h"

typedef uint64_t function_of_bits(uint64_t x, uint64_t y);

typedef struct {
  const char *name;
  function_of_bits *ours, *hardware;
  enum { BINARY, UNARY, TO_INTEGER, FROM_INTEGER } kind;
  bool below_2_51; /* takes only such operands */
} operation;

static double shared(double x, double y, bool wants_sum) {
  fp_add_sub(&x, &y);
  return wants_sum ? x : y;
}

#define ON_BITS(function, result)                                    \
  static uint64_t function(uint64_t x_bits, uint64_t y_bits) {       \
    const double x = fp_from_bits(x_bits), y = fp_from_bits(y_bits); \
    (void)x, (void)y;                                                \
    return result;                                                   \
  }
#define BOTH(name, ours, hardware) \
  ON_BITS(our_##name, fp_bits(ours)) ON_BITS(hardware_##name, fp_bits(hardware))

BOTH(add, fp_add(x, y), x + y)
BOTH(sub, fp_sub(x, y), x - y)
BOTH(shared_add, shared(x, y, true), x + y)
BOTH(shared_sub, shared(x, y, false), x - y)
BOTH(mul, fp_mul(x, y), (x * y))
BOTH(div, fp_div(x, y), x / y)
BOTH(sqrt, fp_sqrt(x), __builtin_sqrt(x))
BOTH(half, fp_half(x), x / 2)
BOTH(round, fp_round(x), (x + 0x1.8p52) - 0x1.8p52)
BOTH(floor, fp_floor(x), __builtin_floor(x) + 0.0)
BOTH(from_int, fp_from_int((int32_t)x_bits), (double)(int32_t)x_bits)
ON_BITS(our_round_to_int, (uint64_t)fp_round_to_int(x))
ON_BITS(hardware_round_to_int, (uint64_t)__builtin_llrint(x))

#define NAMED(title) .name = #title, .ours = our_##title, .hardware = hardware_##title

static const operation operations[] = {
    {NAMED(add), .kind = BINARY},
    {NAMED(sub), .kind = BINARY},
    {NAMED(shared_add), .kind = BINARY},
    {NAMED(shared_sub), .kind = BINARY},
    {NAMED(mul), .kind = BINARY},
    {NAMED(div), .kind = BINARY},
    {NAMED(sqrt), .kind = UNARY},
    {NAMED(half), .kind = UNARY},
    {NAMED(round), .kind = UNARY},
    {NAMED(floor), .kind = UNARY, .below_2_51 = true},
    {NAMED(round_to_int), .kind = TO_INTEGER, .below_2_51 = true},
    {NAMED(from_int), .kind = FROM_INTEGER},
};
enum { OPERATIONS = sizeof operations / sizeof *operations };
