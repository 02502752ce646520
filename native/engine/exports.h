/* What an engine offers to the TypeScript API: one block of memory, and functions over it.
 * ts/src/core/engine/layout.ts mirrors the offsets. The caller checks that each length fits its
 * field, and wipes what it put in.
 *
 * `scheme` is framing | logn << 8 | format << 16. `options` is the context's length | prehash << 9
 * | external mu << 16 | any format << 17 | sampler 2 << 18. A result is a length or 0, or minus an
 * fsimd_status. */
#pragma once

#include "falcon_simd.h"

enum { IO_WINDOW_SIZE = 65536 };

typedef struct {
  _Alignas(64) uint8_t context[256];
  _Alignas(64) uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE];
  _Alignas(64) uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE];
  _Alignas(64) fsimd_stream stream;
  _Alignas(64) fsimd_verifier verifier;
  _Alignas(64) uint8_t window[IO_WINDOW_SIZE]; /* a seed, entropy, or a piece of a message */
#ifndef FSIMD_VERIFY_ONLY
  _Alignas(64) uint8_t secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
  _Alignas(64) fsimd_signer signer;
  union {
    fsimd_keygen_workspace keygen;
    fsimd_sign_workspace sign;
  } workspace;
#endif
} engine_io;

/* Every function takes the block and two numbers, so that an addon can wrap them all alike. */
#define VERIFYING_EXPORTS(X)                                    \
  X(prepareVerifier) /* scheme, size: public_key -> verifier */ \
  X(verifyStart)     /* signature size, options: -> stream */   \
  X(update)          /* size: window -> stream */               \
  X(verifyFinish)    /* signature size */

#define SIGNING_EXPORTS(X)                                               \
  X(keygen)           /* scheme, seed size: window -> both keys */       \
  X(prepareSigner)    /* scheme, size: secret_key -> signer, its size */ \
  X(signerPublicKey)  /* signer -> public_key */                         \
  X(signStart)        /* entropy size, options: window -> stream */      \
  X(signFinish)       /* -> signature, its size */                       \
  X(checkSignature)   /* scheme, size */                                 \
  X(convertPublicKey) /* framing: verifier -> public_key */              \
  X(convertSecretKey) /* framing: signer -> secret_key */

#define DECLARE_EXPORT(name) int32_t engine_##name(engine_io *io, uint32_t first, uint32_t second);
VERIFYING_EXPORTS(DECLARE_EXPORT)
SIGNING_EXPORTS(DECLARE_EXPORT)
