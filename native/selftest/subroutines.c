/* One backend's kernels on fixed inputs. The answers are those of the portable backend, whose
 * kernels the parity suite holds to independent models. */
#include "kernels/acceptance.h"

#include "kernels/exact_test.h"
#include "kernels/fft.h"
#include "kernels/hash_to_point.h"
#include "kernels/ntt.h"
#include "kernels/sliced_sampler.h"
#include "scheme/common/compress.h"
#include "selftest/selftest.h"

/* The size that every build has. Whole calls test the larger one. */
enum { LOGN = 9, N = 1 << LOGN };

/* Marsaglia's xorshift, so that no input depends on a kernel. */
static uint64_t next_word(uint64_t *state) {
  *state ^= *state << 13;
  *state ^= *state >> 7;
  return *state ^= *state << 17;
}

static int32_t next_within(uint64_t *state, uint32_t bound) {
  return (int32_t)((uint32_t)(next_word(state) >> 32) % (2 * bound + 1)) - (int32_t)bound;
}

/* Within 100 or so, with all 53 bits in use. */
static void fill_doubles(double *values, size_t count, uint64_t *state) {
  for (size_t i = 0; i < count; i++)
    values[i] = fp_div(fp_from_int(next_within(state, 1 << 29)), 5000011.0);
}

/* Backends need not agree on the sign of a zero. */
static void digest_doubles(digest *sum, const double *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    digest_number(sum, fp_bits(values[i]) << 1 ? fp_bits(values[i]) : 0, 8);
}

static void digest_values(digest *sum, const int16_t *values, size_t count) {
  for (size_t i = 0; i < count; i++) digest_number(sum, (uint16_t)values[i], 2);
}

static void digest_candidates(digest *sum, const candidate *list, size_t count) {
  for (size_t i = 0; i < count; i++) digest_number(sum, (uint32_t)list[i], 4);
}

static void fill_states(keccak_x4 *states, uint64_t *state) {
  for (size_t i = 0; i < (size_t)4 * KECCAK_LANES; i++)
    states->lanes[i / 4][i % 4] = next_word(state);
}

static shake shake_of_abc(void) {
  shake hash;
  shake_start(&hash);
  shake_absorb(&hash, (const uint8_t *)"abc", 3);
  shake_finish(&hash);
  return hash;
}

static void run_shake(digest *sum) {
  uint8_t out[1000];
  shake hash = shake_of_abc();
  shake_squeeze(&hash, out, sizeof out);
  digest_bytes(sum, out, sizeof out);
}

static void run_keccak_x4(digest *sum) {
  uint64_t state = 1;
  keccak_x4 states;
  fill_states(&states, &state);
  keccak_permute_x4(&states);
  for (size_t i = 0; i < (size_t)4 * KECCAK_LANES; i++)
    digest_number(sum, states.lanes[i / 4][i % 4], 8);
}

static void run_hash_to_point(digest *sum) {
  for (unsigned kind = 0; kind < 4; kind++) {
    int16_t point[N];
    shake hash = shake_of_abc();
    (kind & 1 ? hash_to_point_fixed_time : hash_to_point)(point, N, &hash, kind & 2);
    digest_values(sum, point, N);
  }
}

/* The block number passes 2^32 on the way. */
static void run_chacha(digest *sum) {
  enum { GROUPS = 6 };
  uint64_t state = 2;
  uint32_t key[CHACHA_KEY_WORDS];
  chacha_group out[GROUPS + CHACHA_MOST_EXTRA];
  for (size_t i = 0; i < CHACHA_KEY_WORDS; i++) key[i] = (uint32_t)next_word(&state);
  chacha_groups(out, GROUPS, key, UINT64_C(0xfffffff0));
  for (size_t group = 0; group < GROUPS; group++) {
    for (size_t i = 0; i < (size_t)CHACHA_WORDS * GROUP_BLOCKS; i++)
      digest_number(sum, out[group].words[i / GROUP_BLOCKS][i % GROUP_BLOCKS], 4);
  }
}

/* Random numbers almost never reach the table's low limbs. So the first candidates are each entry
 * less 1, and the entry itself. They enter the digest, or a wrong entry would move its own test. */
enum { EDGES = 2 * RCDT_ENTRIES };

static rcdt_entry edge_number(digest *sum, size_t index) {
  rcdt_entry number = rcdt[index / 2];
  number.low -= (uint32_t)(index % 2);
  digest_number(sum, (uint64_t)number.middle << 32 | number.low, 8);
  digest_number(sum, number.high, 2);
  return number;
}

/* Puts the bits of `mask` into a candidate's 32-bit word of a block. */
static void plant_word(keccak_x4 *block, size_t first_lane, size_t index, uint32_t value,
                       uint32_t mask) {
  const size_t column = index % ROW_CANDIDATES, shift = 32 * (column % 2);
  uint64_t *lane = &block->lanes[first_lane + index / ROW_CANDIDATES][column / 2];
  *lane = (*lane & ~((uint64_t)mask << shift)) | (uint64_t)value << shift;
}

static void run_base_sampler(digest *sum) {
  uint64_t state = 3;
  for (size_t turn = 0; turn < 4; turn++) {
    keccak_x4 block;
    candidate out[BLOCK_CANDIDATES];
    fill_states(&block, &state);
    for (size_t i = 0; turn == 0 && i < EDGES; i++) {
      const rcdt_entry number = edge_number(sum, i);
      plant_word(&block, LOW_LANE, i, number.low, UINT32_MAX);
      plant_word(&block, MIDDLE_LANE, i, number.middle, INT32_MAX);
      plant_word(&block, TAIL_LANE, i, number.high, 0x1ff);
    }
    base_sample_block(out, &block);
    digest_candidates(sum, out, BLOCK_CANDIDATES);
  }
}

static void run_sliced_sampler(digest *sum) {
  uint64_t state = 4;
  bit_plane planes[BATCH_PLANES];
  candidate out[BATCH_CANDIDATES];
  for (size_t i = 0; i < (size_t)BATCH_PLANES * GROUP_BLOCKS; i++)
    planes[i / GROUP_BLOCKS][i % GROUP_BLOCKS] = (uint32_t)next_word(&state);
  for (size_t i = 0; i < EDGES; i++) {
    const rcdt_entry number = edge_number(sum, i);
    const uint64_t low_bits = (uint64_t)number.middle << 32 | number.low;
    for (size_t bit = 0; bit < RCDT_BITS; bit++) {
      const uint32_t value =
          (bit < 63 ? (uint32_t)(low_bits >> bit) : number.high >> (bit - 63)) & 1;
      uint32_t *word = &planes[bit][i % GROUP_BLOCKS];
      *word = (*word & ~(1U << i / GROUP_BLOCKS)) | value << i / GROUP_BLOCKS;
    }
  }
  sliced_sample_batch(out, (const bit_plane *)planes);
  digest_candidates(sum, out, BATCH_CANDIDATES);
}

static void run_exponential(digest *sum) {
  for (int32_t i = 0; i < 500; i++) {
    const double value = scaled_exponential(fp_div(fp_from_int(i), 17.0), 0.8);
    digest_doubles(sum, &value, 1);
  }
}

/* Enough candidates in all for the screen to leave some undecided, and for a few ties. */
static void run_sampler_z(digest *sum, unsigned version) {
  static sampler source;
  uint64_t state = 5;
  for (uint8_t run = 0; run < 32; run++) {
    const uint8_t seed[SAMPLER_SEED_SIZE] = {run};
    sampler_init(&source, seed, version);
    for (size_t i = 0; i < 1024; i++) {
      double centre[2];
      fill_doubles(centre, 2, &state);
      const double lambda = fp_div(fp_from_int(660 + next_within(&state, 100)), 1000.0);
      const tree_leaf leaf = {fp_half(fp_mul(lambda, lambda)), fp_mul(lambda, 1.2778)};
      const cplx z = sample_pair(&source, (cplx){centre[0], centre[1]}, leaf);
      digest_number(sum, (uint64_t)fp_round_to_int(z.re), 1);
      digest_number(sum, (uint64_t)fp_round_to_int(z.im), 1);
    }
  }
}

static void run_sampler_1(digest *sum) { run_sampler_z(sum, 1); }
static void run_sampler_2(digest *sum) { run_sampler_z(sum, 2); }

/* Every size, since backends have other code for small ones. */
static void run_fft(digest *sum) {
  static double a[N], b[N];
  uint64_t state = 6;
  for (unsigned logn = 1; logn <= LOGN; logn++) {
    const size_t n = (size_t)1 << logn;
    fill_doubles(a, n, &state);
    fft_forward(a, logn);
    digest_doubles(sum, a, n);
    if (logn >= 2) {
      fft_split(b, b + n / 2, a, logn);
      digest_doubles(sum, b, n);
      fft_merge(a, b + n / 2, b, logn);
    }
    fft_inverse(a, logn);
    digest_doubles(sum, a, n);
  }
}

static void run_fft_slots(digest *sum) {
  static double in[4][N], out[2][N];
  uint64_t state = 7;
  for (size_t i = 0; i < 4; i++) fill_doubles(in[i], N, &state);
  for (unsigned logn = 1; logn <= LOGN; logn++) {
    const size_t n = (size_t)1 << logn;
    fft_multiply(out[0], in[0], in[1], 0.3, logn);
    fft_dot(out[1], in[0], in[1], in[2], in[3], logn);
    fft_adjust(out[0], out[1], in[0], in[2], in[3], logn);
    digest_doubles(sum, out[0], n);
    fft_ldl(out[0], out[1], in[0], in[1], in[2], logn);
    digest_doubles(sum, out[0], n);
    digest_doubles(sum, out[1], n / 2);
  }
}

static void run_ntt(digest *sum) {
  uint64_t state = 8;
  int16_t a[N], b[N];
  for (size_t i = 0; i < N; i++) a[i] = (int16_t)next_within(&state, Q);
  ntt_forward(a, LOGN);
  digest_values(sum, a, N);
  digest_number(sum, ntt_invert(b, a, LOGN) != 0, 1);
  digest_values(sum, b, N);
  ntt_multiply(b, b, b, LOGN);
  ntt_inverse(b, LOGN);
  digest_values(sum, b, N);
}

static void run_compression(digest *sum) {
  uint64_t state = 9;
  int16_t values[N];
  uint8_t body[3 * N];
  for (unsigned low_bit_first = 0; low_bit_first < 2; low_bit_first++) {
    for (size_t i = 0; i < N; i++) values[i] = (int16_t)next_within(&state, i % 16 ? 300 : 2047);
    digest_bytes(sum, body, compress(body, sizeof body, values, N, low_bit_first));
    zero_bytes(values, sizeof values);
    digest_number(sum, decompress(values, N, body, sizeof body, low_bit_first), 2);
    digest_values(sum, values, N);
  }
}

subroutine_list OWN(subroutines) = {
    {"SHAKE256", run_shake, "065c275670d62eb58a224c748459c904ab102a3872a1240fe8e4fb238b863eb6"},
    {"four-way Keccak", run_keccak_x4,
     "d889f36c23486d04ca9c4c1736d886328b1bc949c9155e874a5dbee070fe0acf"},
    {"HashToPoint", run_hash_to_point,
     "9296831b124056461e165dd18cc5e2dfaa0725a77b2ed2443b397687941b5cdc"},
    {"ChaCha20", run_chacha, "a7d4c982f696cbd66896af69e8abc5f26068c6365c5035cbf2329cdae23b4f86"},
    {"BaseSampler 1", run_base_sampler,
     "9d71046b835e5c3731bf16c5c0a48dfae20c2dd5f31a68f4c2978f987c139534"},
    {"BaseSampler 2", run_sliced_sampler,
     "eb648ceda955b7796b6a63faa77812754c2de52a6eb2b06d6dd6f7f5de7b6207"},
    {"the exponential", run_exponential,
     "48a05dfe1e908df41e8a2adea35fedb891b57dab8891174e73d6fc6d129b4d4f"},
    {"SamplerZ 1", run_sampler_1,
     "94568e96137de5126966802c63eff269061105324a67f056618c785bee8a1a36"},
    {"SamplerZ 2", run_sampler_2,
     "ae158c957a381f78a8d0bd11ff5bfa9ff6a3df4488e238eea762fc044bdf452c"},
    {"the FFT", run_fft, "ecfcfc8c6ff42e426e14af44823ebc2e523049dbe254086f15dbc663d337cec6"},
    {"the FFT's slots", run_fft_slots,
     "f8fab301477dc1bf98adb443ee3a2a6f0b31f7aed98586773487323ac54effcb"},
    {"the NTT", run_ntt, "988d09254b1e73742a8ae3ca0426e53b9064164c32d295b907f6ba61a0613753"},
    {"compression", run_compression,
     "a939f6180e60d828d89e2b193904ef3637ddf28c442562ebad81b1e8373ab53f"},
};
