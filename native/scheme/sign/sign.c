/* Signing with a prepared key. */
#include "core/secret.h"
#include "scheme/common/entry.h"
#include "scheme/sign/attempts.h"
#include "scheme/sign/self_check.h"
#include "scheme/sign/tree_walk.h"

typedef struct {
  const prepared_key *signer;
  sampler source;
  int16_t point[MAX_N];
  int32_t z[2 * MAX_N];
  union {
    double walk[WALK_POLYNOMIALS * MAX_N];
    int16_t signature[2 * MAX_N];
  } scratch;
} sign_workspace;
_Static_assert(sizeof(sign_workspace) + 63 <= sizeof(fsimd_sign_workspace),
               "the workspace is too small");

static fsimd_status walk_stored_tree(void *context, sampler *source) {
  sign_workspace *w = context;
  write_targets(w->scratch.walk, w->signer, w->point);
  sample_tree(w->z, tree_of(w->signer), w->scratch.walk, source);
  return FSIMD_OK;
}

static fsimd_status finish(signing_stream *stream, const fsimd_signer *signer, uint8_t *signature,
                           size_t *size, fsimd_sign_workspace *workspace) {
  TRY(signer_check(signer));
  if (!workspace) return FSIMD_ERROR_NULL;
  sign_workspace *w = cache_align(workspace);
  TRY(check_arithmetic(w));
  w->signer = (const prepared_key *)signer;
  const signing_key *key = &w->signer->key;
  const attempt_plan plan = {walk_stored_tree, w, &w->source, w->point, w->z, w->scratch.signature};
  const fsimd_status status = signing_finish(stream, key, &plan, signature, size);
  wipe(w, offsetof(sign_workspace, scratch) +
              WALK_POLYNOMIALS * degree_of(key->scheme) * sizeof(double));
  return status;
}

fsimd_status entry_sign_start(fsimd_sampler version, fsimd_stream *stream,
                              const fsimd_signer *signer, const fsimd_options *options,
                              const uint8_t *entropy, size_t entropy_size) {
  if (!stream) return FSIMD_ERROR_NULL;
  wipe(stream, sizeof *stream);
  TRY(signer_check(signer));
  return signing_start((signing_stream *)stream, &((const prepared_key *)signer)->key, version,
                       options, entropy, entropy_size);
}

fsimd_status entry_sign_finish(fsimd_stream *stream, const fsimd_signer *signer, uint8_t *signature,
                               size_t *size, fsimd_sign_workspace *workspace) {
  if (!stream) return FSIMD_ERROR_NULL;
  const fsimd_status status = finish((signing_stream *)stream, signer, signature, size, workspace);
  wipe(stream, sizeof *stream);
  return status;
}

fsimd_status entry_sign(fsimd_sampler version, const fsimd_signer *signer, uint8_t *signature,
                        size_t *size, const uint8_t *message, size_t message_size,
                        const fsimd_options *options, const uint8_t *entropy, size_t entropy_size,
                        fsimd_sign_workspace *workspace) {
  if (message_size > 0 && !message) return FSIMD_ERROR_NULL;
  fsimd_stream stream;
  TRY(entry_sign_start(version, &stream, signer, options, entropy, entropy_size));
  (void)entry_stream_update(&stream, message, message_size);
  return entry_sign_finish(&stream, signer, signature, size, workspace);
}
