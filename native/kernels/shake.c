#include "kernels/shake.h"

#include "core/secret.h"

void shake_start(shake *state) { zero_bytes(state, sizeof *state); }

INLINE void xor_byte(shake *state, size_t offset, uint8_t byte) {
  state->lanes[offset / 8] ^= (uint64_t)byte << 8 * (offset % 8);
}

void shake_absorb(shake *state, const uint8_t *data, size_t size) {
  size_t offset = state->offset;
  while (size > 0) {
    size_t taken = 1;
    if (offset % 8 == 0 && size >= 8) {
      const size_t words = min_size(size, SHAKE_RATE - offset) / 8;
      uint64_t *lanes = state->lanes + offset / 8;
      for (size_t i = 0; i < words; i++) lanes[i] ^= load_le64(data + 8 * i);
      taken = 8 * words;
    } else {
      xor_byte(state, offset, *data);
    }
    data += taken;
    size -= taken;
    offset += taken;
    if (offset == SHAKE_RATE) {
      keccak_permute(state->lanes);
      offset = 0;
    }
  }
  state->offset = (uint32_t)offset;
}

void shake_finish(shake *state) {
  xor_byte(state, state->offset, 0x1f);
  xor_byte(state, SHAKE_RATE - 1, 0x80);
  keccak_permute(state->lanes);
  state->offset = 0;
}

INLINE void ensure_output(shake *state) {
  if (state->offset == SHAKE_RATE) {
    keccak_permute(state->lanes);
    state->offset = 0;
  }
}

void shake_squeeze(shake *state, uint8_t *out, size_t size) {
  while (size > 0) {
    ensure_output(state);
    const uint64_t lane = state->lanes[state->offset / 8];
    const uint32_t taken = state->offset % 8 == 0 && size >= 8 ? 8 : 1;
    if (taken == 8) {
      store_le64(out, lane);
    } else {
      *out = (uint8_t)(lane >> 8 * (state->offset % 8));
    }
    state->offset += taken;
    out += taken;
    size -= taken;
  }
}

void shake_squeeze_words(shake *state, uint64_t *out, size_t count) {
  ASSERT(state->offset % 8 == 0);
  while (count > 0) {
    ensure_output(state);
    const size_t words = min_size(count, (SHAKE_RATE - state->offset) / 8);
    const uint64_t *lanes = state->lanes + state->offset / 8;
    for (size_t i = 0; i < words; i++) out[i] = lanes[i];
    state->offset += (uint32_t)(8 * words);
    out += words;
    count -= words;
  }
}

void shake_digest(shake *state, uint8_t *out, size_t size) {
  shake_finish(state);
  shake_squeeze(state, out, size);
  wipe(state, sizeof *state);
}

void shake256(uint8_t *out, size_t out_size, const uint8_t *data, size_t size) {
  shake state;
  shake_start(&state);
  shake_absorb(&state, data, size);
  shake_digest(&state, out, out_size);
}
