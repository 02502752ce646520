#include "kernels/queue.h"

#include "core/bytes.h"

enum { SEED_LANES = SAMPLER_SEED_SIZE / 8, TIE_STREAM = 4 };

/* Absorbs seed, queue and stream number into a zeroed state, with SHAKE256's padding. */
static void absorb_seed(uint64_t *lanes, size_t stride, const uint8_t *seed, size_t which,
                        size_t stream) {
  for (size_t i = 0; i < SEED_LANES; i++) lanes[i * stride] = load_le64(seed + 8 * i);
  lanes[SEED_LANES * stride] = which | stream << 8 | UINT32_C(0x1f) << 16;
  lanes[(SHAKE_RATE_LANES - 1) * stride] = UINT64_C(1) << 63;
}

void sampler_init(sampler *state, const uint8_t seed[SAMPLER_SEED_SIZE]) {
  zero_bytes(state, sizeof *state);
  for (size_t which = 0; which < 2; which++) {
    candidate_queue *queue = &state->queues[which];
    for (size_t stream = 0; stream < 4; stream++) {
      absorb_seed((uint64_t *)&queue->streams + stream, 4, seed, which, stream);
    }
    absorb_seed(queue->tie_stream, 1, seed, which, TIE_STREAM);
    queue->next = QUEUE_CAPACITY;
    queue->tie_lane = SHAKE_RATE_LANES;
  }
}

uint64_t queue_tie_bits(candidate_queue *queue) {
  if (queue->tie_lane == SHAKE_RATE_LANES) {
    keccak_permute(queue->tie_stream);
    queue->tie_lane = 0;
  }
  return queue->tie_stream[queue->tie_lane++] >> (64 - TIE_BITS);
}
