/* Algorand's deterministic signing. The point is HashToPoint(salt, message), and the sampler's
 * seeds are read from SHAKE256(log n, secret key, message). docs/algorand.md says why no other
 * signature may ever come out. */
#include "core/checksum.h"
#include "scheme/algorand/walk.h"
#include "scheme/common/entry.h"
#include "scheme/common/signature.h"
#include "scheme/sign/attempts.h"
#include "scheme/sign/self_check.h"

static const fsimd_scheme algorand = {FSIMD_ALGORAND, 1024, FSIMD_COMPRESSED};

/* Its head is an fsimd_signer, whose framing fsimd_sign refuses. */
typedef struct {
  prepared_key prepared;
  shake coins;   /* after the secret key */
  checksum mark; /* of all that is before it */
} deterministic_signer;
_Static_assert(sizeof(deterministic_signer) <= sizeof(fsimd_algorand_signer),
               "the signer is too small");

typedef struct {
  uint8_t tag;
  shake point_hash, coins;
  checksum key_mark;
} deterministic_stream;
_Static_assert(sizeof(deterministic_stream) <= sizeof(fsimd_algorand_stream),
               "the stream is too small");

typedef struct {
  double scratch[WALK_POLYNOMIALS * MAX_N];
  int16_t point[MAX_N];
  int32_t z[2 * MAX_N];
  sequential_sampler source;
} deterministic_workspace;
_Static_assert(sizeof(deterministic_workspace) + 63 <= sizeof(fsimd_sign_workspace),
               "the workspace is too small");

/* An attempt fails once in 7 billion. */
enum { MOST_ATTEMPTS = 27 };

static NOINLINE checksum mark_of(const deterministic_signer *signer) {
  return checksum_of(signer, offsetof(deterministic_signer, mark));
}

fsimd_status entry_algorand_signer_init(fsimd_algorand_signer *opaque, const uint8_t *secret_key,
                                        size_t size, fsimd_sign_workspace *workspace) {
  deterministic_signer *signer = (deterministic_signer *)opaque;
  if (!signer) return FSIMD_ERROR_NULL;
  wipe(signer, sizeof *signer);
  if (!workspace) return FSIMD_ERROR_NULL;
  if (!sequential_walk_is_sound(cache_align(workspace))) return FSIMD_ERROR_FLOATING_POINT;
  TRY(entry_signer_init((fsimd_signer *)signer, &algorand, secret_key, size, workspace));
  shake_absorb(&signer->coins, &signer->prepared.key.scheme.logn, 1);
  shake_absorb(&signer->coins, secret_key, size);
  signer->mark = mark_of(signer);
  return FSIMD_OK;
}

static fsimd_status check_signer(const deterministic_signer *signer) {
  TRY(signer_check((const fsimd_signer *)signer));
  return declassify(checksums_differ(signer->mark, mark_of(signer)), "a refused key is never used")
             ? FSIMD_ERROR_DAMAGED
             : FSIMD_OK;
}

fsimd_status entry_algorand_public_key(const fsimd_algorand_signer *signer, uint8_t *public_key,
                                       size_t capacity) {
  TRY(check_signer((const deterministic_signer *)signer));
  return entry_signer_public_key((const fsimd_signer *)signer, public_key, capacity);
}

/* The start checks the key too, since it copies a part that the finish does not read again. */
fsimd_status entry_algorand_sign_start(fsimd_algorand_stream *opaque,
                                       const fsimd_algorand_signer *opaque_signer) {
  deterministic_stream *stream = (deterministic_stream *)opaque;
  const deterministic_signer *signer = (const deterministic_signer *)opaque_signer;
  if (!stream) return FSIMD_ERROR_NULL;
  wipe(stream, sizeof *stream);
  TRY(check_signer(signer));
  uint8_t salt[NONCE_SIZE];
  fixed_salt(salt, 0);
  shake_absorb(&stream->point_hash, salt, sizeof salt);
  stream->coins = signer->coins;
  stream->key_mark = signer->mark;
  stream->tag = TAG_DETERMINISTIC;
  return FSIMD_OK;
}

fsimd_status entry_algorand_sign_update(fsimd_algorand_stream *opaque, const uint8_t *data,
                                        size_t size) {
  deterministic_stream *stream = (deterministic_stream *)opaque;
  if (!stream) return FSIMD_ERROR_NULL;
  if (stream->tag != TAG_DETERMINISTIC) return FSIMD_ERROR_STATE;
  if (size > 0 && !data) {
    wipe(stream, sizeof *stream);
    return FSIMD_ERROR_NULL;
  }
  /* Both hashes must see the same bytes, even in a mapped file that someone is writing to. */
  uint8_t piece[SHAKE_RATE];
  for (size_t at = 0; at < size; at += sizeof piece) {
    const size_t length = min_size(size - at, sizeof piece);
    copy_bytes(piece, data + at, length);
    const uint8_t *copy = hide_address(piece);
    shake_absorb(&stream->point_hash, copy, length);
    shake_absorb(&stream->coins, copy, length);
  }
  return FSIMD_OK;
}

INLINE bool fails(fault_bit fault) {
  return declassify(fault >> 31, "the length of (s1, s2) is independent of the key");
}

/* Leaves s2 at the front of the scratch. Only the norm repeats an attempt, never the length. */
static fsimd_status find_short_vector(deterministic_workspace *w, deterministic_stream *stream,
                                      const prepared_key *prepared) {
  const params p = prepared->key.scheme;
  const attempt_plan plan = {.point = w->point, .z = w->z, .scratch = (int16_t *)w->scratch};
  shake_finish(&stream->point_hash);
  shake_finish(&stream->coins);
  for (unsigned attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    uint8_t seed[SEQUENTIAL_SEED_SIZE];
    shake point_hash = stream->point_hash;
    point_of(w->point, &point_hash, p);
    shake_squeeze(&stream->coins, seed, sizeof seed);
    sequential_start(&w->source, seed);
    wipe(seed, sizeof seed);
    write_targets(w->scratch, prepared, w->point);
    sample_tree_sequentially(w->z, tree_of(prepared), w->scratch, &w->source);
    if (w->source.trials == TRIAL_LIMIT) break;
    const shortness sum = short_vector_of_sample(&prepared->key, &plan);
    if (fails(too_long(&(shortness){sum.squared_norm, 0}, p))) continue;
    /* Algorand's code gives an error for a coefficient that has no encoding, 12 deviations out. */
    return fails(sum.outside) ? FSIMD_ERROR_GAVE_UP : FSIMD_OK;
  }
  return FSIMD_ERROR_GAVE_UP;
}

static fsimd_status finish(deterministic_stream *stream, const deterministic_signer *signer,
                           uint8_t *signature, size_t *size, deterministic_workspace *w) {
  TRY(signer_check((const fsimd_signer *)signer));
  if (!signature || !size) return FSIMD_ERROR_NULL;
  if (*size < FSIMD_ALGORAND_SIGNATURE_SIZE) return FSIMD_ERROR_BUFFER;
  if (stream->tag != TAG_DETERMINISTIC ||
      declassify(checksums_differ(stream->key_mark, signer->mark),
                 "mixing up two keys is the caller's error")) {
    return FSIMD_ERROR_STATE;
  }
  /* These steer addresses, so they cannot wait for the checksum. */
  const params p = signer->prepared.key.scheme;
  if (p.framing_id != algorand.framing || p.logn != 10 || p.format != algorand.format)
    return FSIMD_ERROR_DAMAGED;
  TRY(check_arithmetic(w));
  const fsimd_status found = find_short_vector(w, stream, &signer->prepared);
  /* After the walk, so that damage during it is caught too. Nothing has left the workspace yet. */
  TRY(check_signer(signer));
  TRY(found);
  const int16_t *s2 = (const int16_t *)w->scratch;
  declassify_bytes(s2, degree_of(p) * sizeof *s2, "s2 is the signature, or distributed as one");
  signature[0] = signature_header(p);
  signature[1] = 0;
  *size = signature_head_size(p) + signature_write_body(signature + signature_head_size(p), p, s2);
  return FSIMD_OK;
}

fsimd_status entry_algorand_sign_finish(fsimd_algorand_stream *stream,
                                        const fsimd_algorand_signer *signer, uint8_t *signature,
                                        size_t *size, fsimd_sign_workspace *workspace) {
  if (!stream) return FSIMD_ERROR_NULL;
  fsimd_status status = FSIMD_ERROR_NULL;
  if (workspace) {
    deterministic_workspace *w = cache_align(workspace);
    status = finish((deterministic_stream *)stream, (const deterministic_signer *)signer, signature,
                    size, w);
    wipe(w, sizeof *w);
  }
  wipe(stream, sizeof *stream);
  return status;
}

fsimd_status entry_algorand_sign(const fsimd_algorand_signer *signer, uint8_t *signature,
                                 size_t *size, const uint8_t *message, size_t message_size,
                                 fsimd_sign_workspace *workspace) {
  fsimd_algorand_stream stream;
  TRY(entry_algorand_sign_start(&stream, signer));
  TRY(entry_algorand_sign_update(&stream, message, message_size));
  return entry_algorand_sign_finish(&stream, signer, signature, size, workspace);
}
