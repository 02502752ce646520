/* One backend's fast sampler. */
#include "kernels/acceptance.h"

#include "probe.h"

static sampler *start_sampler(field seed) {
  sampler *state = probe_allocate(sizeof *state);
  sampler_init(state, seed.bytes);
  return state;
}

/* a block of four states -> z, bias, prefix */
static void base_sampler(const field *args) {
  const keccak_x4 *block = (const keccak_x4 *)as_u64s(args[0]);
  double out[3][BLOCK_CANDIDATES];
  COUNTED(base_sample_block(out[0], out[1], out[2], block));
  for (size_t i = 0; i < 3; i++) reply_doubles(out[i], BLOCK_CANDIDATES);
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
    const double candidate[3] = {queue->z[queue->next], queue->bias[queue->next],
                                 queue->prefix[queue->next]};
    queue->next++;
    reply_doubles(candidate, 3);
  }
}

/* z, bias (each a multiple of QUEUE_LOOKAHEAD long), [fraction, delta, gamma] */
static void thresholds(const field *args) {
  const double *z = as_doubles(args[0]), *bias = as_doubles(args[1]), *rest = as_doubles(args[2]);
  double *out = probe_allocate(args[0].size);
  for (size_t i = 0; i < args[0].size / 8; i += ACCEPT_WIDTH) {
    accept_thresholds(out + i, z + i, bias + i, rest[0], (tree_leaf){rest[1], rest[2]});
  }
  reply_doubles(out, args[0].size / 8);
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
    copy_bytes(queue->prefix + queue->next, as_doubles(args[2 + which]), args[2 + which].size);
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
    sampler_init(state, seed);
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

const routine probe_sampler_routines[] = {
    {"base_sampler", base_sampler}, {"queues", queues},         {"thresholds", thresholds},
    {"samples", samples},           {"histograms", histograms}, {NULL, NULL},
};
