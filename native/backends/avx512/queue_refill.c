/* Refills both queues from one permutation of their eight streams. The queues drain at the same
 * mean rate and drift apart by about a block in a signature, so the other one usually has room. */
#include "kernels/vector.h"

#include "backends/avx512/keccak_x8.h"
#include "kernels/queue.h"

enum { LAST_BLOCK = QUEUE_CAPACITY - BLOCK_CANDIDATES };

INLINE bool has_room(const candidate_queue *queue) { return queue->next >= BLOCK_CANDIDATES; }

INLINE void move_down_a_block(double *values) {
  vf64_store(values - BLOCK_CANDIDATES, vf64_load(values));
}

/* For a queue with room, whose streams have just been permuted. */
static void append_block(candidate_queue *queue) {
  ASSERT(has_room(queue));
  for (size_t i = queue->next - queue->next % VF64_LANES; i < QUEUE_CAPACITY; i += VF64_LANES) {
    move_down_a_block(queue->z + i);
    move_down_a_block(queue->bias + i);
    move_down_a_block(queue->prefix + i);
  }
  queue->produced += BLOCK_CANDIDATES;
  queue->next -= BLOCK_CANDIDATES;
  base_sample_block(queue->z + LAST_BLOCK, queue->bias + LAST_BLOCK, queue->prefix + LAST_BLOCK,
                    &queue->streams);
}

void queue_refill(sampler *state, size_t which) {
  candidate_queue *asking = &state->queues[which], *other = &state->queues[which ^ 1];
  if (has_room(other)) {
    keccak_permute_x8(&asking->streams, &other->streams);
    append_block(other);
  } else {
    keccak_permute_x4(&asking->streams);
  }
  append_block(asking);
}
