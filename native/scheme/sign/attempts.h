/* Signing, but for the tree walk: the start of a message, and the attempts that follow its end. */
#pragma once

#include "kernels/shortness.h"
#include "scheme/common/message.h"
#include "scheme/sign/seeding.h"

#define short_vector_of_sample OWN(short_vector_of_sample)
#define signature_from_sample OWN(signature_from_sample)
#define signing_finish OWN(signing_finish)
#define signing_start OWN(signing_start)

/* The contents of a signing fsimd_stream. */
typedef struct {
  message_hash message;
  uint8_t master[MASTER_SIZE];
  uint8_t key_mark[8]; /* the start of the key's digest, to refuse another key at the finish */
  uint8_t sampler_version;
} signing_stream;
_Static_assert(sizeof(signing_stream) <= sizeof(fsimd_stream), "fsimd_stream is too small");

/* On failure the stream holds no secret. */
fsimd_status signing_start(signing_stream *stream, const signing_key *key, fsimd_sampler version,
                           const fsimd_options *options, const uint8_t *entropy,
                           size_t entropy_size);

/* One way to sample the lattice, and the memory of an attempt. */
typedef struct {
  /* Fills `z` from `point`, with the sampler that it is given. */
  fsimd_status (*walk)(void *context, sampler *source);
  void *context;
  sampler *source;
  int16_t *point;   /* n values */
  int32_t *z;       /* 2n: the coefficients of z0, then of z1 */
  int16_t *scratch; /* 2n, free during the walk */
} attempt_plan;

/* The caller wipes the stream and the plan's memory. */
fsimd_status signing_finish(signing_stream *stream, const signing_key *key,
                            const attempt_plan *plan, uint8_t *signature, size_t *size);

/* Leaves the s2 of the plan's `z` in `scratch`, and s1 in `point`. */
shortness short_vector_of_sample(const signing_key *key, const attempt_plan *plan);

/* Turns the plan's `z` into a signature, or returns 0 if it is too long or does not fit. Overwrites
 * `point`. The buffer has signature_size bytes. */
size_t signature_from_sample(uint8_t *signature, const signing_key *key, const attempt_plan *plan,
                             const uint8_t nonce[NONCE_SIZE]);
