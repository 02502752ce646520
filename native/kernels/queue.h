/* The sampler's two queues of candidates. docs/sampler.md defines their contents. */
#pragma once

#include "kernels/base_sampler.h"

#define queue_refill OWN(queue_refill)
#define queue_tie_bits OWN(queue_tie_bits)
#define sampler_init OWN(sampler_init)

enum {
  SAMPLER_SEED_SIZE = 48,
  /* The most candidates that a backend tests at once. */
  QUEUE_LOOKAHEAD = 8,
  /* An attempt that takes this many from one queue has failed. Falcon-1024 takes 1780 +- 40. */
  QUEUE_LIMIT = 4096,
  /* How many bits of the uniform number follow its prefix. */
  TIE_BITS = 64 - PREFIX_BITS,
};

/* A backend that fills ahead of need asks for more room in its backend.json. */
#ifndef QUEUE_BLOCKS
#define QUEUE_BLOCKS 1
#endif
enum { QUEUE_CAPACITY = QUEUE_LOOKAHEAD + QUEUE_BLOCKS * BLOCK_CANDIDATES };

typedef struct {
  keccak_x4 streams;
  /* The candidates from `next` to the end of these arrays are waiting. */
  double z[QUEUE_CAPACITY], bias[QUEUE_CAPACITY], prefix[QUEUE_CAPACITY];
  uint64_t tie_stream[KECCAK_LANES];
  uint32_t next;
  uint32_t produced; /* candidates made so far */
  uint32_t tie_lane; /* the next unread lane of tie_stream */
} candidate_queue;

/* The first queue serves a leaf's real part, the second its imaginary part. */
typedef struct {
  candidate_queue queues[2];
} sampler;

void sampler_init(sampler *state, const uint8_t seed[SAMPLER_SEED_SIZE]);

/* queue_refill.c: adds at least one block to a queue with fewer than QUEUE_LOOKAHEAD waiting. */
void queue_refill(sampler *state, size_t which);

/* The TIE_BITS bits that settle the queue's next tie. */
uint64_t queue_tie_bits(candidate_queue *queue);

INLINE uint32_t queue_waiting(const candidate_queue *queue) { return QUEUE_CAPACITY - queue->next; }
INLINE uint32_t queue_taken(const candidate_queue *queue) {
  return queue->produced - queue_waiting(queue);
}
INLINE bool queue_exhausted(const candidate_queue *queue) {
  return queue_taken(queue) >= QUEUE_LIMIT;
}

/* If so, the samples since sampler_init are meaningless. */
INLINE bool sampler_exhausted(const sampler *state) {
  return queue_exhausted(&state->queues[0]) || queue_exhausted(&state->queues[1]);
}
