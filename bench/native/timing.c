/* The sampler alone, for the timing test. */
#include "kernels/acceptance.h"

enum { LEAVES = 256 };
static sampler state;
static struct {
  cplx centre;
  tree_leaf leaf;
} inputs[LEAVES];
static volatile double sink;

/* Gives the address of the inputs, for the caller to fill. */
void *timing_reset(uint32_t number, unsigned version) {
  uint8_t seed[SAMPLER_SEED_SIZE] = {0};
  store_le64(seed, number);
  sampler_init(&state, seed, version);
  return inputs;
}

void timing_run(void) {
  for (size_t i = 0; i < LEAVES; i++) {
    const cplx sample = sample_pair(&state, inputs[i].centre, inputs[i].leaf);
    sink = sample.re, sink = sample.im;
  }
}
