#include "kernels/queue.h"

#include "core/secret.h"

enum { SEED_LANES = SAMPLER_SEED_SIZE / 8, TIE_STREAM = 4 };

/* Absorbs seed, queue and stream number into a zeroed state, with SHAKE256's padding. */
static void absorb_seed(uint64_t *lanes, size_t stride, const uint8_t *seed, size_t which,
                        size_t stream) {
  for (size_t i = 0; i < SEED_LANES; i++) lanes[i * stride] = load_le64(seed + 8 * i);
  lanes[SEED_LANES * stride] = which | stream << 8 | UINT32_C(0x1f) << 16;
  lanes[(SHAKE_RATE_LANES - 1) * stride] = UINT64_C(1) << 63;
}

void sampler_init(sampler *state, const uint8_t seed[SAMPLER_SEED_SIZE], unsigned version) {
  zero_bytes(state, sizeof *state);
  for (size_t which = 0; which < 2; which++) {
    candidate_queue *queue = &state->queues[which];
    queue->uses_chacha = version == 2;
    if (queue->uses_chacha) {
      for (size_t i = 0; i < CHACHA_KEY_WORDS; i++) queue->chacha.key[i] = load_le32(seed + 4 * i);
      queue->chacha.next_block = (uint64_t)which << 32;
    } else {
      NO_UNROLL for (size_t stream = 0; stream < 4; stream++) {
        absorb_seed((uint64_t *)&queue->streams + stream, 4, seed, which, stream);
      }
    }
    absorb_seed(queue->tie_stream, 1, seed, which, TIE_STREAM);
    queue->tie_lane = SHAKE_RATE_LANES;
  }
}

/* Half groups are the unit: a batch is eleven of them. */
enum { HALF_GROUP = CHACHA_WORDS / 2 };

INLINE void copy_planes(bit_plane *to, const bit_plane *from, size_t count) {
  NO_UNROLL for (size_t i = 0; i < count; i += HALF_GROUP) {
    /* The barrier keeps a compiler from making one call of these short copies. */
    const bit_plane *source = hide_address(from + i);
    UNROLL for (size_t j = 0; j < HALF_GROUP; j++) copy_words(to + i + j, source + j, sizeof *to);
  }
}

static NOINLINE void refill_from_chacha(candidate_queue *queue) {
  chacha_stream *stream = &queue->chacha;
  _Alignas(16) bit_plane planes[BATCH_PLANES + MOST_SPARE_PLANES];
  const size_t held = stream->spare_planes;
  copy_planes(planes, stream->spare, held);
  const size_t groups = chacha_groups((chacha_group *)(planes + held),
                                      (BATCH_PLANES - held + CHACHA_WORDS - 1) / CHACHA_WORDS,
                                      stream->key, stream->next_block);
  stream->next_block += groups * GROUP_BLOCKS;
  stream->spare_planes = (uint32_t)(held + groups * CHACHA_WORDS - BATCH_PLANES);
  copy_planes(stream->spare, planes + BATCH_PLANES, stream->spare_planes);
  sliced_sample_batch(queue_make_room(queue), planes);
  queue_accept(queue, BATCH_CANDIDATES);
}

NOINLINE void queue_refill(sampler *state, size_t which) {
  ASSERT(queue_waiting(&state->queues[which]) < QUEUE_LOOKAHEAD);
  if (state->queues[which].uses_chacha) {
    refill_from_chacha(&state->queues[which]);
  } else {
    refill_from_shake(state, which);
  }
}

uint64_t queue_tie_bits(candidate_queue *queue) {
  if (queue->tie_lane == SHAKE_RATE_LANES) {
    keccak_permute(queue->tie_stream);
    queue->tie_lane = 0;
  }
  return queue->tie_stream[queue->tie_lane++] >> (64 - TIE_BITS);
}
