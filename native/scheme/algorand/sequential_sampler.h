/* The specification's SamplerZ (Algorithm 15), which takes its bytes one after another from the
 * reference's ChaCha20 generator. Algorand's signatures are defined by this very order. */
#pragma once

#include "kernels/chacha.h"
#include "kernels/exponential.h"

#define sequential_sample OWN(sequential_sample)
#define sequential_start OWN(sequential_start)

enum {
  SEQUENTIAL_SEED_SIZE = 56,
  GENERATOR_BYTES = 512,
  /* An attempt that makes this many trials has failed. Falcon-1024 makes about 3560. */
  TRIAL_LIMIT = 8192,
};

typedef struct {
  uint8_t bytes[GENERATOR_BYTES];
  uint32_t key[CHACHA_KEY_WORDS];
  uint64_t next_block;
  uint32_t position; /* of the next unread byte */
  uint32_t trials;   /* at TRIAL_LIMIT, the samples since the start are meaningless */
} sequential_sampler;

void sequential_start(sequential_sampler *state, const uint8_t seed[SEQUENTIAL_SEED_SIZE]);

/* An integer from the discrete Gaussian around `centre`, given a leaf's two numbers. */
double sequential_sample(sequential_sampler *state, double centre, double delta, double gamma);
