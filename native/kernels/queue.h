/* The sampler's two queues of candidates. docs/sampler.md defines their contents. */
#pragma once

#include "core/bytes.h"
#include "kernels/base_sampler.h"
#include "kernels/screen.h"

#define queue_refill OWN(queue_refill)
#define queue_tie_bits OWN(queue_tie_bits)
#define refill_from_shake OWN(refill_from_shake)
#define sampler_init OWN(sampler_init)

enum {
  SAMPLER_SEED_SIZE = 48,
  /* An attempt that takes this many from one queue has failed. Falcon-1024 takes 1780 +- 40. */
  QUEUE_LIMIT = 4096,
  /* How many bits of the uniform number follow its prefix. */
  TIE_BITS = 64 - PREFIX_BITS,
  /* A batch takes five groups and a half, so at most this many planes wait for the next. */
  MOST_SPARE_PLANES = CHACHA_WORDS * CHACHA_MOST_EXTRA + CHACHA_WORDS / 2,
};

typedef struct {
  bit_plane spare[MOST_SPARE_PLANES];
  uint32_t key[CHACHA_KEY_WORDS];
  uint64_t next_block;
  uint32_t spare_planes;
} chacha_stream;

typedef struct {
  union {
    keccak_x4 streams;    /* sampler 1 */
    chacha_stream chacha; /* sampler 2 */
  };
  /* Row 0 has the candidates, and the others the screen's values. `next` to `end` are waiting. */
  queue_row rows[1 + SCREEN_ROWS];
  uint32_t next, end;
  uint32_t produced; /* candidates made so far */
  uint32_t tie_lane; /* the next unread lane of tie_stream */
  uint64_t tie_stream[KECCAK_LANES];
  bool uses_chacha;
} candidate_queue;

/* The first queue serves a leaf's real part, the second its imaginary part. */
typedef struct {
  candidate_queue queues[2];
} sampler;

/* `version` is 1 or 2. */
void sampler_init(sampler *state, const uint8_t seed[SAMPLER_SEED_SIZE], unsigned version);

/* Adds at least 48 candidates to a queue with fewer than QUEUE_LOOKAHEAD waiting. */
void queue_refill(sampler *state, size_t which);
/* The `shake_refill` kernel: that, for sampler 1. */
void refill_from_shake(sampler *state, size_t which);

/* The TIE_BITS bits that settle the queue's next tie. */
uint64_t queue_tie_bits(candidate_queue *queue);

INLINE uint32_t queue_waiting(const candidate_queue *queue) { return queue->end - queue->next; }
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

/* The waiting candidates, rounded up to whole runs of QUEUE_LOOKAHEAD. */
INLINE uint32_t queue_kept(const candidate_queue *queue) {
  return (queue_waiting(queue) + QUEUE_LOOKAHEAD - 1) & ~(uint32_t)(QUEUE_LOOKAHEAD - 1);
}

/* Moves the waiting candidates to the front, and gives the place for more. */
INLINE candidate *queue_make_room(candidate_queue *queue) {
  const uint32_t kept = queue_kept(queue), dropped = queue->end - kept;
  const size_t moved = dropped > 0 ? kept : 0;
  NO_UNROLL for (size_t i = 0; i < moved; i += QUEUE_LOOKAHEAD) {
    UNROLL for (size_t row = 0; row <= SCREEN_ROWS; row++) {
      copy_words(queue->rows[row] + i, queue->rows[row] + dropped + i,
                 sizeof(int32_t[QUEUE_LOOKAHEAD]));
    }
  }
  queue->next -= dropped;
  queue->end = kept;
  return queue->rows[0] + kept;
}

/* Takes in the `count` candidates that have been written at that place. */
INLINE void queue_accept(candidate_queue *queue, uint32_t count) {
  ASSERT(queue->end + count <= QUEUE_CAPACITY);
  screen_prepare(queue->rows, queue->end, count);
  queue->end += count;
  queue->produced += count;
}
