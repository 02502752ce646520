/* Refills one queue with one block. */
#include "kernels/queue.h"

NOINLINE void refill_from_shake(sampler *state, size_t which) {
  candidate_queue *queue = &state->queues[which];
  keccak_permute_x4(&queue->streams);
  base_sample_block(queue_make_room(queue), &queue->streams);
  queue_accept(queue, BLOCK_CANDIDATES);
}
