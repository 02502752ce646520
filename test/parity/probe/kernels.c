/* One backend's kernels and codecs. Sizes follow from the arguments' lengths. */
#include "probe.h"

#include "kernels/fft.h"
#include "kernels/ntt.h"
#include "scheme/common/compress.h"
#include "scheme/common/entry.h"
#include "scheme/common/fields.h"
#include "scheme/common/message.h"
#include "scheme/sign/signer.h"

static unsigned log_count(field arg, size_t element) {
  return (unsigned)__builtin_ctz((unsigned)(arg.size / element));
}

static void run_keccak(const field *args) {
  uint64_t *lanes = as_u64s(args[0]);
  COUNTED(keccak_permute(lanes));
  reply_u64s(lanes, KECCAK_LANES);
}

static void run_keccak_x4(const field *args) {
  uint64_t *lanes = as_u64s(args[0]);
  COUNTED(keccak_permute_x4((keccak_x4 *)lanes));
  reply_u64s(lanes, (size_t)4 * KECCAK_LANES);
}

/* data, output length, piece length */
static void run_shake(const field *args) {
  const size_t size = as_u32(args[1]), piece = as_u32(args[2]);
  uint8_t *out = probe_allocate(size);
  shake state;
  shake_start(&state);
  for (size_t i = 0; i < args[0].size; i += piece)
    shake_absorb(&state, args[0].bytes + i, min_size(piece, args[0].size - i));
  shake_finish(&state);
  for (size_t i = 0; i < size; i += piece)
    shake_squeeze(&state, out + i, min_size(piece, size - i));
  reply_bytes(out, size);
}

/* Every FFT routine gets its polynomial arguments in p, and two spare ones of the same size. */
#define FFT_ROUTINE(name, inputs, call, replies)                      \
  static void run_##name(const field *args) {                         \
    const unsigned logn = log_count(args[0], sizeof(double));         \
    const size_t n = (size_t)1 << logn;                               \
    double *p[inputs], *out = probe_allocate(2 * args[0].size);       \
    for (size_t i = 0; i < (inputs); i++) p[i] = as_doubles(args[i]); \
    (void)out;                                                        \
    COUNTED(call);                                                    \
    replies;                                                          \
  }

FFT_ROUTINE(fft_forward, 1, fft_forward(p[0], logn), reply_doubles(p[0], n))
FFT_ROUTINE(fft_inverse, 1, fft_inverse(p[0], logn), reply_doubles(p[0], n))
FFT_ROUTINE(fft_multiply, 3, fft_multiply(out, p[0], p[1], *p[2], logn), reply_doubles(out, n))
FFT_ROUTINE(fft_dot, 4, fft_dot(out, p[0], p[1], p[2], p[3], logn), reply_doubles(out, n))
FFT_ROUTINE(fft_ldl, 3, fft_ldl(out, out + n, p[0], p[1], p[2], logn), reply_doubles(out, 2 * n))
FFT_ROUTINE(fft_adjust, 4, fft_adjust(p[0], p[1], p[2], p[3], p[3] + n / 2, logn),
            reply_doubles(p[0], n))
FFT_ROUTINE(fft_split, 1, fft_split(out, out + n / 2, p[0], logn), reply_doubles(out, n))
FFT_ROUTINE(fft_merge, 1, fft_merge(out, p[0], p[0] + n / 2, logn), reply_doubles(out, n))
FFT_ROUTINE(fft_split_level, 2, fft_split_level(out, out + n, p[0], p[1], as_u32(args[2]), logn),
            reply_doubles(out, 2 * n))

#define NTT_ROUTINE(name, call)                                \
  static void run_##name(const field *args) {                  \
    const unsigned logn = log_count(args[0], sizeof(int16_t)); \
    int16_t *a = as_i16s(args[0]), *b = as_i16s(args[1]);      \
    (void)b;                                                   \
    COUNTED(call);                                             \
    reply_i16s(a, (size_t)1 << logn);                          \
  }

NTT_ROUTINE(ntt_forward, ntt_forward(a, logn))
NTT_ROUTINE(ntt_inverse, ntt_inverse(a, logn))
NTT_ROUTINE(ntt_multiply, ntt_multiply(a, a, b, logn))

/* values -> their inverses, or nothing if one is 0 */
static void run_ntt_invert(const field *args) {
  int16_t *out = probe_allocate(args[0].size);
  if (!ntt_invert(out, as_i16s(args[0]), log_count(args[0], sizeof *out)))
    reply_i16s(out, args[0].size / 2);
}

/* scheme, data */
static void run_hash_to_point(const field *args) {
  const params p = {args[0].bytes[0], args[0].bytes[1], args[0].bytes[2]};
  int16_t point[MAX_N];
  shake hash;
  shake_start(&hash);
  shake_absorb(&hash, args[1].bytes, args[1].size);
  shake_finish(&hash);
  COUNTED(point_of(point, &hash, p));
  reply_i16s(point, degree_of(p));
}

/* values, capacity, low bit first */
static void run_compress(const field *args) {
  uint8_t *body = probe_allocate(as_u32(args[1]));
  reply_bytes(body,
              compress(body, as_u32(args[1]), as_i16s(args[0]), args[0].size / 2, as_u32(args[2])));
}

/* bytes, count, low bit first -> length used, values */
static void run_decompress(const field *args) {
  int16_t values[MAX_N];
  size_t used;
  COUNTED(used = decompress(values, as_u32(args[1]), args[0].bytes, args[0].size, as_u32(args[2])));
  reply_u32((uint32_t)used);
  if (used != 0) reply_i16s(values, as_u32(args[1]));
}

/* bytes, width, signed, low bit first -> values, and those written again */
static void run_fields(const field *args) {
  const size_t count = args[0].size * 8 / as_u32(args[1]);
  int16_t values[MAX_N];
  uint8_t *bytes = probe_allocate(args[0].size);
  fields_read(values, args[0].bytes, count, as_u32(args[1]), as_u32(args[2]), as_u32(args[3]));
  fields_write(bytes, values, count, as_u32(args[1]), as_u32(args[3]));
  reply_i16s(values, count);
  reply_bytes(bytes, args[0].size);
}

/* scheme, secret key -> the prepared key's polynomials */
static void run_tree(const field *args) {
  const fsimd_scheme scheme = as_scheme(args[0]);
  fsimd_signer *signer = probe_allocate(sizeof *signer);
  if (entry_signer_init(signer, &scheme, args[1].bytes, args[1].size,
                        probe_allocate(sizeof(fsimd_sign_workspace))))
    return;
  const prepared_key *key = (const prepared_key *)signer;
  reply_doubles(key->polynomials, (size_t)(AT_LEVELS + logn_of(key->key.scheme)) * scheme.degree);
}

/* The backend that these kernels were compiled as, whatever the dispatcher says. */
static void run_kernel_backend(const field *args) {
  (void)args;
  reply_bytes(STRINGIFY(FSIMD_BACKEND), sizeof STRINGIFY(FSIMD_BACKEND) - 1);
}

#define LISTED(name) {#name, run_##name}
const routine OWN(probe_kernel_routines)[] = {
    LISTED(keccak),        LISTED(keccak_x4),      LISTED(shake),        LISTED(fft_forward),
    LISTED(fft_inverse),   LISTED(fft_multiply),   LISTED(fft_dot),      LISTED(fft_ldl),
    LISTED(fft_adjust),    LISTED(fft_split),      LISTED(fft_merge),    LISTED(fft_split_level),
    LISTED(ntt_forward),   LISTED(ntt_inverse),    LISTED(ntt_multiply), LISTED(ntt_invert),
    LISTED(hash_to_point), LISTED(compress),       LISTED(decompress),   LISTED(fields),
    LISTED(tree),          LISTED(kernel_backend), {NULL, NULL},
};
