/* What an engine offers to the TypeScript API: one block of memory, and functions over it.
 * ts/src/core/engine/layout.ts mirrors the offsets. The caller checks that each length fits its
 * field, and wipes what it put in.
 *
 * `scheme` is framing | logn << 8 | format << 16. `options` is the context's length | prehash << 9
 * | external mu << 16 | any format << 17 | sampler 2 << 18. A result is a length or 0, or minus an
 * fsimd_status. */
#pragma once

#include "falcon_simd.h"

enum { IO_WINDOW_SIZE = 65536, IO_BATCH_ITEMS = 32 };

/* The sizes of each item's key, signature and message, which follow one another in the window. A
 * key of size 0 stands for the prepared verifier. */
typedef struct {
  uint32_t count;
  uint32_t sizes[IO_BATCH_ITEMS][3];
  fsimd_status verdicts[IO_BATCH_ITEMS];
} engine_batch;

typedef struct {
  _Alignas(64) uint8_t context[256];
  _Alignas(64) uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE];
  _Alignas(64) uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE];
  _Alignas(64) union {
    fsimd_stream stream;
    fsimd_algorand_stream algorand_stream;
  };
  _Alignas(64) fsimd_verifier verifier;
  _Alignas(64) uint8_t window[IO_WINDOW_SIZE]; /* a seed, entropy, or a piece of a message */
#ifndef FSIMD_VERIFY_ONLY
  _Alignas(64) engine_batch batch;
  _Alignas(64) uint8_t secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
  _Alignas(64) union {
    fsimd_signer signer;
    fsimd_algorand_signer algorand_signer; /* whose head is a signer */
  };
  union {
    fsimd_keygen_workspace keygen;
    fsimd_sign_workspace sign;
    fsimd_batch_workspace batch;
  } workspace;
#endif
} engine_io;

/* Every function takes the block and two numbers, so that an addon can wrap them all alike. */
#define VERIFYING_EXPORTS(X)                                                                    \
  X(prepareVerifier) /* scheme, size: public_key -> verifier */                                 \
  X(verifyStart)     /* signature size, options: -> stream */                                   \
  X(update)          /* size: window -> stream */                                               \
  X(verifyFinish)    /* signature size */                                                       \
  X(verifyWhole) /* signature size | message size << 11, options: those three in one, and wipes \
                    the window */

#define SIGNING_EXPORTS(X)                                               \
  X(keygen)           /* scheme, seed size: window -> both keys */       \
  X(prepareSigner)    /* scheme, size: secret_key -> signer, its size */ \
  X(signerPublicKey)  /* signer -> public_key */                         \
  X(signStart)        /* entropy size, options: window -> stream */      \
  X(signFinish)       /* -> signature, its size */                       \
  X(checkSignature)   /* scheme, size */                                 \
  X(convertPublicKey) /* framing: verifier -> public_key */              \
  X(convertSecretKey) /* framing: signer -> secret_key */                \
  X(verifyMany)       /* scheme, options: batch, window -> verdicts */   \
  X(prepareAlgorand)  /* these four are as their namesakes above */      \
  X(algorandStart)                                                       \
  X(algorandUpdate)                                                      \
  X(algorandFinish)                                                      \
  X(algorandToCt) /* size: signature -> signature, its size */

#define DECLARE_EXPORT(name) int32_t engine_##name(engine_io *io, uint32_t first, uint32_t second);
VERIFYING_EXPORTS(DECLARE_EXPORT)
SIGNING_EXPORTS(DECLARE_EXPORT)
