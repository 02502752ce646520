/* Signing from the encoded key, with no prepared signer. */
#include "core/secret.h"
#include "scheme/sign/attempts.h"
#include "scheme/common/entry.h"
#include "scheme/sign/self_check.h"
#include "scheme/sign/treeless_walk.h"

typedef struct {
  signing_key key;
  sampler source;
  int16_t point[MAX_N];
  union {
    basis basis; /* only while the key loads */
    treeless_memory walk;
  };
} low_memory_workspace;
_Static_assert(sizeof(low_memory_workspace) + 63 <= sizeof(fsimd_low_memory_workspace),
               "the workspace is too small");

static fsimd_status load_key(low_memory_workspace *w, const fsimd_scheme *scheme,
                             const uint8_t *secret_key, size_t size) {
  if (!w) return FSIMD_ERROR_NULL;
  TRY(check_arithmetic(w));
  return secret_key_load(&w->key, &w->basis, scheme, secret_key, size);
}

static fsimd_status walk_without_tree(void *context, sampler *source) {
  low_memory_workspace *w = context;
  return sample_without_tree(&w->walk, &w->key, w->point, source);
}

static fsimd_status finish(signing_stream *stream, low_memory_workspace *w, uint8_t *signature,
                           size_t *size) {
  const attempt_plan plan = {walk_without_tree, w,         &w->source,
                             w->point,          w->walk.z, (int16_t *)w->walk.scratch};
  return signing_finish(stream, &w->key, &plan, signature, size);
}

static low_memory_workspace *open_workspace(fsimd_low_memory_workspace *workspace) {
  return workspace ? cache_align(workspace) : NULL;
}

/* Returns its last argument. */
static fsimd_status close_workspace(low_memory_workspace *w, fsimd_status status) {
  if (w) wipe(w, sizeof *w);
  return status;
}

fsimd_status entry_sign_low_memory_start(fsimd_sampler version, fsimd_stream *stream,
                                         const fsimd_scheme *scheme, const uint8_t *secret_key,
                                         size_t secret_key_size, const fsimd_options *options,
                                         const uint8_t *entropy, size_t entropy_size,
                                         fsimd_low_memory_workspace *workspace) {
  if (!stream) return FSIMD_ERROR_NULL;
  wipe(stream, sizeof *stream);
  low_memory_workspace *w = open_workspace(workspace);
  fsimd_status status = load_key(w, scheme, secret_key, secret_key_size);
  if (status == FSIMD_OK)
    status =
        signing_start((signing_stream *)stream, &w->key, version, options, entropy, entropy_size);
  return close_workspace(w, status);
}

fsimd_status entry_sign_low_memory_finish(fsimd_stream *stream, const fsimd_scheme *scheme,
                                          const uint8_t *secret_key, size_t secret_key_size,
                                          uint8_t *signature, size_t *size,
                                          fsimd_low_memory_workspace *workspace) {
  if (!stream) return FSIMD_ERROR_NULL;
  low_memory_workspace *w = open_workspace(workspace);
  fsimd_status status = load_key(w, scheme, secret_key, secret_key_size);
  if (status == FSIMD_OK) status = finish((signing_stream *)stream, w, signature, size);
  wipe(stream, sizeof *stream);
  return close_workspace(w, status);
}

/* Not a start and a finish, which would load the key twice. */
fsimd_status entry_sign_low_memory(fsimd_sampler version, const fsimd_scheme *scheme,
                                   const uint8_t *secret_key, size_t secret_key_size,
                                   uint8_t *signature, size_t *size, const uint8_t *message,
                                   size_t message_size, const fsimd_options *options,
                                   const uint8_t *entropy, size_t entropy_size,
                                   fsimd_low_memory_workspace *workspace) {
  signing_stream stream;
  low_memory_workspace *w = open_workspace(workspace);
  fsimd_status status = load_key(w, scheme, secret_key, secret_key_size);
  if (status == FSIMD_OK)
    status = signing_start(&stream, &w->key, version, options, entropy, entropy_size);
  if (status == FSIMD_OK) status = message_update(&stream.message, message, message_size);
  if (status == FSIMD_OK) status = finish(&stream, w, signature, size);
  wipe(&stream, sizeof stream);
  return close_workspace(w, status);
}
