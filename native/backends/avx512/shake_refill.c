/* Refills both queues from one permutation of their eight streams. The queues drain at the same
 * mean rate and drift apart by about a block in a signature, so the other one usually has room. */
#include "backends/avx512/keccak_x8.h"
#include "kernels/queue.h"

INLINE bool has_room(const candidate_queue *queue) {
  return queue_kept(queue) + BLOCK_CANDIDATES <= QUEUE_CAPACITY;
}

/* For a queue with room, whose streams have just been permuted. */
static void append_block(candidate_queue *queue) {
  base_sample_block(queue_make_room(queue), &queue->streams);
  queue_accept(queue, BLOCK_CANDIDATES);
}

void refill_from_shake(sampler *state, size_t which) {
  candidate_queue *asking = &state->queues[which], *other = &state->queues[which ^ 1];
  if (has_room(other)) {
    keccak_permute_x8(&asking->streams, &other->streams);
    append_block(other);
  } else {
    keccak_permute_x4(&asking->streams);
  }
  append_block(asking);
}
