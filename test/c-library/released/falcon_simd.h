/* The header of release 0.1.0, less its comments. It never changes. */
#ifndef FALCON_SIMD_H
#define FALCON_SIMD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(__wasm__)
#define FSIMD_API __attribute__((visibility("default")))
#else
#define FSIMD_API
#endif

#ifndef FSIMD_MAX_DEGREE
#define FSIMD_MAX_DEGREE 1024
#endif

#define FSIMD_MAX_PUBLIC_KEY_SIZE (FSIMD_MAX_DEGREE == 512 ? 897 : 1793)
#define FSIMD_MAX_SECRET_KEY_SIZE (FSIMD_MAX_DEGREE == 512 ? 1345 : 2369)
#define FSIMD_MAX_SIGNATURE_SIZE (FSIMD_MAX_DEGREE == 512 ? 809 : 1577)

#define FSIMD_MAX_SEAL_OVERHEAD (FSIMD_MAX_DEGREE == 512 ? 754 : 1464)

#define FSIMD_MIN_SEED_SIZE 32
#define FSIMD_MAX_CONTEXT_SIZE 255

typedef enum {
  FSIMD_OK = 0,
  FSIMD_INVALID_SIGNATURE = 1,
  FSIMD_ERROR_NULL = 2,
  FSIMD_ERROR_SCHEME = 3,
  FSIMD_ERROR_BUFFER = 4,
  FSIMD_ERROR_SEED = 5,
  FSIMD_ERROR_KEY_SIZE = 6,
  FSIMD_ERROR_KEY_HEADER = 7,
  FSIMD_ERROR_KEY_COEFFICIENT = 8,
  FSIMD_ERROR_KEY_SINGULAR = 9,
  FSIMD_ERROR_KEY_EQUATION = 10,
  FSIMD_ERROR_KEY_QUALITY = 11,
  FSIMD_ERROR_KEY_HASH = 12,
  FSIMD_ERROR_OPTION = 13,
  FSIMD_ERROR_CONTEXT_SIZE = 14,
  FSIMD_ERROR_DIGEST_SIZE = 15,
  FSIMD_ERROR_STATE = 16,
  FSIMD_ERROR_FLOATING_POINT = 17,
  FSIMD_ERROR_GAVE_UP = 18
} fsimd_status;

typedef enum { FSIMD_ROUND3 = 0, FSIMD_BUFF = 1, FSIMD_DRAFT_2026_07 = 2 } fsimd_framing;

typedef enum { FSIMD_COMPRESSED = 0, FSIMD_PADDED = 1, FSIMD_CT = 2 } fsimd_format;

typedef struct {
  fsimd_framing framing;
  unsigned degree;
  fsimd_format format;
} fsimd_scheme;

typedef enum {
  FSIMD_NO_PREHASH = 0,
  FSIMD_SHA256 = 1,
  FSIMD_SHA384 = 2,
  FSIMD_SHA512 = 3,
  FSIMD_SHA512_256 = 6,
  FSIMD_SHA3_256 = 8,
  FSIMD_SHA3_384 = 9,
  FSIMD_SHA3_512 = 10,
  FSIMD_SHAKE128 = 11,
  FSIMD_SHAKE256 = 12
} fsimd_prehash;

typedef struct {
  const uint8_t *context;
  size_t context_size;
  fsimd_prehash prehash;
  bool external_mu;
  bool any_format;
} fsimd_options;

#define FSIMD_OPAQUE(size) \
  union {                  \
    uint8_t bytes[size];   \
    uint64_t alignment;    \
  }

typedef FSIMD_OPAQUE(256 + (FSIMD_MAX_DEGREE == 512 ? 110 : 118) * FSIMD_MAX_DEGREE) fsimd_signer;

typedef FSIMD_OPAQUE(80 + 2 * FSIMD_MAX_DEGREE) fsimd_verifier;

typedef FSIMD_OPAQUE(384) fsimd_stream;

typedef FSIMD_OPAQUE(512 +
                     (FSIMD_MAX_DEGREE == 512 ? 52 : 54) * FSIMD_MAX_DEGREE) fsimd_keygen_workspace;
typedef FSIMD_OPAQUE(12288 + 62 * FSIMD_MAX_DEGREE) fsimd_sign_workspace;

#if UINTPTR_MAX > UINT32_MAX || defined(__wasm__)
typedef FSIMD_OPAQUE(12544 + 64 * FSIMD_MAX_DEGREE) fsimd_low_memory_workspace;
#else
typedef FSIMD_OPAQUE(5120 + 64 * FSIMD_MAX_DEGREE) fsimd_low_memory_workspace;
#endif

FSIMD_API const char *fsimd_backend(void);

FSIMD_API const char *fsimd_status_text(fsimd_status status);

FSIMD_API size_t fsimd_public_key_size(const fsimd_scheme *scheme);
FSIMD_API size_t fsimd_secret_key_size(const fsimd_scheme *scheme);
FSIMD_API size_t fsimd_signature_size(const fsimd_scheme *scheme);

FSIMD_API size_t fsimd_signer_size(const fsimd_scheme *scheme);

FSIMD_API void fsimd_wipe(void *memory, size_t size);

FSIMD_API fsimd_status fsimd_keygen(const fsimd_scheme *scheme, uint8_t *public_key,
                                    size_t public_key_capacity, uint8_t *secret_key,
                                    size_t secret_key_capacity, const uint8_t *seed,
                                    size_t seed_size, fsimd_keygen_workspace *workspace);

FSIMD_API fsimd_status fsimd_signer_init(fsimd_signer *signer, const fsimd_scheme *scheme,
                                         const uint8_t *secret_key, size_t secret_key_size,
                                         fsimd_sign_workspace *workspace);
FSIMD_API fsimd_status fsimd_signer_public_key(const fsimd_signer *signer, uint8_t *public_key,
                                               size_t capacity);

FSIMD_API fsimd_status fsimd_verifier_init(fsimd_verifier *verifier, const fsimd_scheme *scheme,
                                           const uint8_t *public_key, size_t public_key_size);

FSIMD_API fsimd_status fsimd_convert_public_key(const fsimd_verifier *verifier,
                                                fsimd_framing framing, uint8_t *public_key,
                                                size_t capacity);
FSIMD_API fsimd_status fsimd_convert_secret_key(const fsimd_signer *signer, fsimd_framing framing,
                                                uint8_t *secret_key, size_t capacity,
                                                fsimd_sign_workspace *workspace);

FSIMD_API fsimd_status fsimd_sign(const fsimd_signer *signer, uint8_t *signature,
                                  size_t *signature_size, const uint8_t *message,
                                  size_t message_size, const fsimd_options *options,
                                  const uint8_t *entropy, size_t entropy_size,
                                  fsimd_sign_workspace *workspace);

FSIMD_API fsimd_status fsimd_sign_start(fsimd_stream *stream, const fsimd_signer *signer,
                                        const fsimd_options *options, const uint8_t *entropy,
                                        size_t entropy_size);
FSIMD_API fsimd_status fsimd_stream_update(fsimd_stream *stream, const uint8_t *data, size_t size);
FSIMD_API fsimd_status fsimd_sign_finish(fsimd_stream *stream, const fsimd_signer *signer,
                                         uint8_t *signature, size_t *signature_size,
                                         fsimd_sign_workspace *workspace);

FSIMD_API fsimd_status fsimd_sign_low_memory(const fsimd_scheme *scheme, const uint8_t *secret_key,
                                             size_t secret_key_size, uint8_t *signature,
                                             size_t *signature_size, const uint8_t *message,
                                             size_t message_size, const fsimd_options *options,
                                             const uint8_t *entropy, size_t entropy_size,
                                             fsimd_low_memory_workspace *workspace);

FSIMD_API fsimd_status fsimd_sign_low_memory_start(fsimd_stream *stream, const fsimd_scheme *scheme,
                                                   const uint8_t *secret_key,
                                                   size_t secret_key_size,
                                                   const fsimd_options *options,
                                                   const uint8_t *entropy, size_t entropy_size,
                                                   fsimd_low_memory_workspace *workspace);
FSIMD_API fsimd_status fsimd_sign_low_memory_finish(fsimd_stream *stream,
                                                    const fsimd_scheme *scheme,
                                                    const uint8_t *secret_key,
                                                    size_t secret_key_size, uint8_t *signature,
                                                    size_t *signature_size,
                                                    fsimd_low_memory_workspace *workspace);

FSIMD_API fsimd_status fsimd_verify(const fsimd_verifier *verifier, const uint8_t *signature,
                                    size_t signature_size, const uint8_t *message,
                                    size_t message_size, const fsimd_options *options);

FSIMD_API fsimd_status fsimd_verify_start(fsimd_stream *stream, const fsimd_verifier *verifier,
                                          const uint8_t *signature, size_t signature_size,
                                          const fsimd_options *options);
FSIMD_API fsimd_status fsimd_verify_finish(fsimd_stream *stream, const fsimd_verifier *verifier,
                                           const uint8_t *signature, size_t signature_size);

FSIMD_API fsimd_status fsimd_check_signature_encoding(const fsimd_scheme *scheme,
                                                      const uint8_t *signature,
                                                      size_t signature_size);

FSIMD_API fsimd_status fsimd_seal(const fsimd_signer *signer, uint8_t *sealed, size_t *sealed_size,
                                  const uint8_t *message, size_t message_size,
                                  const uint8_t *entropy, size_t entropy_size,
                                  fsimd_sign_workspace *workspace);

FSIMD_API fsimd_status fsimd_open(const fsimd_verifier *verifier, const uint8_t **message,
                                  size_t *message_size, const uint8_t *sealed, size_t sealed_size);

#ifdef __cplusplus
}
#endif
#endif
