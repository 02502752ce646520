/* The parts of Algorand's sampler that no signature is likely to reach. */
#include "probe.h"
#include "scheme/algorand/integer_exp.h"
#include "scheme/algorand/sequential_sampler.h"

/* [x, gamma] -> ApproxExp's result */
static void exponential(const field *args) {
  const double *numbers = as_doubles(args[0]);
  const uint64_t result = integer_exp(fraction_of(numbers[0]), fraction_of(numbers[1]));
  reply_u64s(&result, 1);
}

/* [x, gamma] -> the number that BerExp compares with */
static void probability(const field *args) {
  const double *numbers = as_doubles(args[0]);
  const uint64_t result = integer_probability(numbers[0], fraction_of(numbers[1]));
  reply_u64s(&result, 1);
}

/* seed, first position, a list of [centre, delta, gamma] -> the samples, and the last position.
 * An exhausted sampler replies with nothing. */
static void samples(const field *args) {
  sequential_sampler *state = probe_allocate(sizeof *state);
  sequential_start(state, args[0].bytes);
  state->position = as_u32(args[1]);
  double *numbers = as_doubles(args[2]);
  const size_t count = args[2].size / 24;
  for (size_t i = 0; i < count; i++)
    numbers[i] = sequential_sample(state, numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
  if (state->trials == TRIAL_LIMIT) return;
  reply_doubles(numbers, count);
  reply_u32(state->position);
}

const routine OWN(probe_sequential_routines)[] = {{"integer_exp", exponential},
                                                  {"integer_probability", probability},
                                                  {"sequential_samples", samples},
                                                  {NULL, NULL}};
