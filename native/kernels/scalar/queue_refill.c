/* Refills one queue with one block. */
#include "core/bytes.h"
#include "kernels/queue.h"

_Static_assert(QUEUE_BLOCKS == 1, "a backend with longer queues has its own refill");

INLINE void keep_last(double *values) {
  copy_bytes(values, values + BLOCK_CANDIDATES, QUEUE_LOOKAHEAD * sizeof *values);
}

void queue_refill(sampler *state, size_t which) {
  candidate_queue *queue = &state->queues[which];
  ASSERT(queue_waiting(queue) < QUEUE_LOOKAHEAD);
  keep_last(queue->z);
  keep_last(queue->bias);
  keep_last(queue->prefix);
  keccak_permute_x4(&queue->streams);
  base_sample_block(queue->z + QUEUE_LOOKAHEAD, queue->bias + QUEUE_LOOKAHEAD,
                    queue->prefix + QUEUE_LOOKAHEAD, &queue->streams);
  queue->next -= BLOCK_CANDIDATES;
  queue->produced += BLOCK_CANDIDATES;
}
