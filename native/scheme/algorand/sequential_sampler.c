#include "scheme/algorand/sequential_sampler.h"

#include "kernels/exact_test.h"
#include "scheme/algorand/integer_exp.h"

/* Eight blocks side by side: word v of block u lies at byte 32 v + 4 u. */
static NOINLINE void refill(sequential_sampler *state) {
  chacha_group groups[2 + CHACHA_MOST_EXTRA];
  chacha_groups(groups, 2, state->key, state->next_block);
  for (size_t i = 0; i < GENERATOR_BYTES / 8; i++) {
    const uint32_t *pair = &groups[i / 2 % 2].words[i / 4][2 * (i % 2)];
    store_le64(state->bytes + 8 * i, pair[0] | (uint64_t)pair[1] << 32);
  }
  state->next_block += (uint64_t)2 * GROUP_BLOCKS;
  state->position = 0;
}

void sequential_start(sequential_sampler *state, const uint8_t seed[SEQUENTIAL_SEED_SIZE]) {
  for (size_t i = 0; i < CHACHA_KEY_WORDS; i++) state->key[i] = load_le32(seed + 4 * i);
  state->next_block = load_le64(seed + sizeof state->key);
  state->trials = 0;
  refill(state);
}

INLINE uint32_t draw_byte(sequential_sampler *state) {
  const uint32_t byte = state->bytes[state->position++];
  if (UNLIKELY(state->position == GENERATOR_BYTES)) refill(state);
  return byte;
}

/* Nine bytes for y, and one whose lowest bit is the sign. */
INLINE candidate draw_candidate(sequential_sampler *state) {
  /* The reference refills even when exactly nine bytes are left, and throws those away. */
  if (UNLIKELY(state->position >= GENERATOR_BYTES - 9)) refill(state);
  const uint8_t *bytes = state->bytes + state->position;
  const uint64_t low = load_le64(bytes);
  const uint32_t y = rcdt_entries_above((uint32_t)bytes[8] << 1 | (uint32_t)(low >> 63),
                                        (uint32_t)(low >> 32) & 0x7fffffff, (uint32_t)low);
  state->position += 9;
  return (candidate)((y ^ sign_mask32(draw_byte(state) << 31)) << PREFIX_BITS);
}

/* Compares a uniform number with `probability`, drawing its bytes only until they differ. */
INLINE bool draws_below(sequential_sampler *state, uint64_t probability) {
  uint32_t difference = 0;
  NO_UNROLL for (size_t i = 0; i < 8; i++, probability <<= 8) {
    difference = draw_byte(state) - (uint32_t)(probability >> 56);
    if (declassify(nonzero_mask32(difference), "a tie has a fixed probability")) break;
  }
  return declassify(difference >> 31, "the count of rejections is independent of the key");
}

NOINLINE double sequential_sample(sequential_sampler *state, double centre, double delta,
                                  double gamma) {
  const double base = fp_floor(centre), fraction = fp_sub(centre, base);
  const uint64_t scale = fraction_of(gamma);
  while (state->trials < TRIAL_LIMIT) {
    state->trials++;
    const candidate c = draw_candidate(state);
    if (draws_below(state, integer_probability(acceptance_exponent(c, fraction, delta), scale)))
      return fp_add(base, fp_from_int(candidate_z(c)));
  }
  return base;
}
