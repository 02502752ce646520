/* One backend's fast sampler. */
#include "kernels/acceptance.h"

#include "kernels/exact_test.h"
#include "probe.h"

/* A seed may be followed by a byte with the sampler's version, which is 1 otherwise. */
static unsigned version_of(field seed) {
  return seed.size > SAMPLER_SEED_SIZE ? seed.bytes[SAMPLER_SEED_SIZE] : 1;
}

static sampler *start_sampler(field seed) {
  sampler *state = probe_allocate(sizeof *state);
  sampler_init(state, seed.bytes, version_of(seed));
  return state;
}

/* Every z, then every bias, then every prefix. */
static void reply_candidates(const candidate *list, size_t count) {
  for (size_t part = 0; part < 3; part++) {
    for (size_t i = 0; i < count; i++) {
      const int32_t y = candidate_y(list[i]);
      const double parts[3] = {fp_from_int(candidate_z(list[i])),
                               fp_mul(fp_from_int(y * y), SAMPLER_KAPPA),
                               fp_from_int(candidate_prefix(list[i]))};
      reply_doubles(parts + part, 1);
    }
  }
}

static uint32_t *as_u32s(field arg) {
  uint32_t *words = probe_allocate(arg.size);
  for (size_t i = 0; i < arg.size / 4; i++) words[i] = load_le32(arg.bytes + 4 * i);
  return words;
}

/* a block of four states -> candidates */
static void base_sampler(const field *args) {
  const keccak_x4 *block = (const keccak_x4 *)as_u64s(args[0]);
  candidate out[BLOCK_CANDIDATES];
  COUNTED(base_sample_block(out, block));
  reply_candidates(out, BLOCK_CANDIDATES);
}

/* a batch of planes -> candidates */
static void sliced_sampler(const field *args) {
  const bit_plane *planes = (const bit_plane *)as_u32s(args[0]);
  candidate out[BATCH_CANDIDATES];
  COUNTED(sliced_sample_batch(out, planes));
  reply_candidates(out, BATCH_CANDIDATES);
}

/* key, first block (64 bits), number of groups -> their words */
static void chacha(const field *args) {
  const size_t count = as_u32(args[2]);
  chacha_group *out = probe_allocate((count + CHACHA_MOST_EXTRA) * sizeof *out);
  const uint32_t *key = as_u32s(args[0]);
  COUNTED(chacha_groups(out, count, key, load_le64(args[1].bytes)));
  for (size_t i = 0; i < count * sizeof *out / 4; i++) reply_u32(((const uint32_t *)out)[i]);
}

/* seed, and a byte for each step: take a candidate from queue 0 or 1, or tie bits from them (2, 3)
 */
static void queues(const field *args) {
  sampler *state = start_sampler(args[0]);
  for (size_t i = 0; i < args[1].size; i++) {
    const size_t which = args[1].bytes[i] & 1;
    candidate_queue *queue = &state->queues[which];
    if (args[1].bytes[i] > 1) {
      const uint64_t bits = queue_tie_bits(queue);
      reply_u64s(&bits, 1);
      continue;
    }
    if (queue_waiting(queue) == 0) queue_refill(state, which);
    reply_candidates(queue->rows[0] + queue->next++, 1);
  }
}

/* values of z, [fraction, delta, gamma] */
static void thresholds(const field *args) {
  const double *z = as_doubles(args[0]), *rest = as_doubles(args[1]);
  for (size_t i = 0; i < args[0].size / 8; i++) {
    const double threshold = exact_threshold(make_candidate((int32_t)fp_round_to_int(z[i]), 0),
                                             rest[0], (tree_leaf){rest[1], rest[2]});
    reply_doubles(&threshold, 1);
  }
}

/* values of x -> exp(-x) */
static void exponentials(const field *args) {
  double *x = as_doubles(args[0]);
  for (size_t i = 0; i < args[0].size / 8; i++) x[i] = scaled_exponential(x[i], 0x1p-15);
  reply_doubles(x, args[0].size / 8);
}

static NOINLINE cplx sample_at(sampler *state, const double *leaf) {
  return sample_pair(state, (cplx){leaf[0], leaf[1]}, (tree_leaf){leaf[2], leaf[3]});
}

/* seed, leaves as [re, im, delta, gamma], and for each queue up to BLOCK_CANDIDATES prefixes to
 * plant
 * -> the samples, then each queue's candidates taken and position in its tie stream. An exhausted
 * sampler replies with nothing. */
static void samples(const field *args) {
  sampler *state = start_sampler(args[0]);
  for (size_t which = 0; which < 2; which++) {
    candidate_queue *queue = &state->queues[which];
    if (args[2 + which].size == 0) continue;
    if (queue_waiting(queue) == 0) queue_refill(state, which);
    const double *prefixes = as_doubles(args[2 + which]);
    for (size_t i = 0; i < args[2 + which].size / 8; i++) {
      candidate *planted = queue->rows[0] + queue->next + i;
      *planted = make_candidate(candidate_z(*planted), (int32_t)fp_round_to_int(prefixes[i]));
    }
    screen_prepare(queue->rows, queue->next, BLOCK_CANDIDATES);
  }
  const double *leaves = as_doubles(args[1]);
  const size_t count = args[1].size / 32;
  cplx *out = probe_allocate(count * sizeof *out);
  COUNTED(for (size_t i = 0; i < count; i++) out[i] = sample_at(state, leaves + 4 * i));
  if (sampler_exhausted(state)) return;
  reply_doubles((const double *)out, 2 * count);
  for (size_t which = 0; which < 2; which++) {
    reply_u32(queue_taken(&state->queues[which]));
    reply_u32(state->queues[which].tie_lane);
  }
}

enum { BINS = 40, LOWEST_BIN = -19, RUN = 1024 };

/* seed, one leaf with centres in [0, 1), number of runs of RUN leaves -> three tables of BINS by
 * BINS counts: (re, im), (re, next re) and (im, next re) */
static void histograms(const field *args) {
  uint8_t seed[SAMPLER_SEED_SIZE];
  copy_bytes(seed, args[0].bytes, sizeof seed);
  const double *leaf = as_doubles(args[1]);
  sampler *state = probe_allocate(sizeof *state);
  uint32_t(*counts)[BINS][BINS] = probe_allocate(3 * sizeof *counts);
  for (uint32_t run = 0; run < as_u32(args[2]); run++) {
    store_le64(seed, run);
    sampler_init(state, seed, version_of(args[0]));
    int64_t last_re = 0, last_im = 0;
    for (size_t i = 0; i < RUN; i++) {
      const cplx sample = sample_at(state, leaf);
      const int64_t re = fp_round_to_int(sample.re) - LOWEST_BIN,
                    im = fp_round_to_int(sample.im) - LOWEST_BIN;
      counts[0][re][im]++;
      /* Disjoint pairs, so that the counts are multinomial. */
      if (i % 2 == 1) counts[1][last_re][re]++, counts[2][last_im][re]++;
      last_re = re, last_im = im;
    }
  }
  for (size_t i = 0; i < (size_t)3 * BINS * BINS; i++) reply_u32(((const uint32_t *)counts)[i]);
}

const routine OWN(probe_sampler_routines)[] = {
    {"base_sampler", base_sampler},
    {"queues", queues},
    {"thresholds", thresholds},
    {"samples", samples},
    {"histograms", histograms},
    {"sliced_sampler", sliced_sampler},
    {"chacha", chacha},
    {"exponentials", exponentials},
    {NULL, NULL},
};
