#include "kernels/hash_x4.h"

#include "core/bytes.h"

NOINLINE void shake_gather_x4(keccak_x4 *states, const pending_hash pending[4]) {
  NO_UNROLL for (size_t way = 0; way < 4; way++) {
    NO_UNROLL for (size_t i = 0; i < KECCAK_LANES; i++) states->lanes[i][way] =
        pending[way].hash->lanes[i];
  }
}

INLINE size_t whole_blocks(const pending_hash *pending) {
  return pending->size / SHAKE_RATE +
         (pending->size % SHAKE_RATE + pending->hash->offset) / SHAKE_RATE;
}

INLINE void skip(pending_hash *pending, size_t size) {
  if (size > 0) pending->data += size;
  pending->size -= size;
}

/* XORs in the rest of a block. One that the message does not fill gets SHAKE's padding. */
static void add_block(keccak_x4 *states, size_t way, pending_hash *pending) {
  uint8_t partial[SHAKE_RATE];
  const size_t offset = pending->hash->offset, size = min_size(pending->size, SHAKE_RATE - offset);
  const uint8_t *block = pending->data;
  if (size < SHAKE_RATE) {
    zero_bytes(partial, sizeof partial);
    if (size > 0) copy_bytes(partial + offset, block, size);
    if (offset + size < SHAKE_RATE) {
      partial[offset + size] = 0x1f;
      partial[SHAKE_RATE - 1] |= 0x80;
    }
    block = partial;
  }
  NO_UNROLL for (size_t i = 0; i < SHAKE_RATE_LANES; i++) states->lanes[i][way] ^=
      load_le64(block + 8 * i);
  pending->hash->offset = 0;
  skip(pending, size);
}

void shake_finish_x4(keccak_x4 *states, pending_hash pending[4]) {
  size_t shared = SIZE_MAX;
  NO_UNROLL for (size_t way = 0; way < 4; way++) shared =
      min_size(shared, whole_blocks(&pending[way]));
  /* A longer message goes on alone until it has as many blocks left as the shortest. */
  NO_UNROLL for (pending_hash *one = pending; one < pending + 4; one++) {
    const size_t extra = whole_blocks(one) - shared;
    if (extra == 0) continue;
    const size_t size = extra * SHAKE_RATE - one->hash->offset;
    shake_absorb(one->hash, one->data, size);
    skip(one, size);
  }
  shake_gather_x4(states, pending);
  for (size_t block = 0; block <= shared; block++) {
    NO_UNROLL for (size_t way = 0; way < 4; way++) add_block(states, way, &pending[way]);
    keccak_permute_x4(states);
  }
}

void hash_to_point_x4(point_buffer points[4], size_t n, keccak_x4 *states, bool little_endian) {
  size_t counts[4] = {0}, complete = 0;
  /* This many blocks fall short with probability far below 2^-600. */
  for (size_t block = 0; block < n / 16 && complete < 4; block++) {
    if (block > 0) keccak_permute_x4(states);
    NO_UNROLL for (size_t way = 0; way < 4; way++) {
      if (counts[way] >= n) continue;
      counts[way] = keep_words((uint16_t *)points[way], counts[way], (uint64_t *)states + way, 4,
                               little_endian);
      complete += counts[way] >= n;
    }
  }
  NO_UNROLL for (size_t way = 0; way < 4; way++) {
    for (size_t i = 0; i < n; i++) points[way][i] = kept_word_modq((uint16_t)points[way][i]);
  }
}
