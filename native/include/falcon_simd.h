/* falcon-simd: Falcon signatures with the same bytes on every processor.
 *
 * The caller owns all memory and supplies all randomness. Every function is thread-safe. Threads
 * may share a prepared signer or verifier; a workspace or a stream serves one call at a time.
 * Objects hold no pointers, so they can be copied, but they are not a storage format.
 *
 *   const fsimd_scheme scheme = {FSIMD_ROUND3, 512, FSIMD_PADDED};
 *   fsimd_keygen(&scheme, pk, sizeof pk, sk, sizeof sk, seed, 48, &keygen_workspace);
 *   fsimd_signer_init(&signer, &scheme, sk, fsimd_secret_key_size(&scheme), &workspace);
 *   fsimd_sign(&signer, sig, &sig_size, message, size, NULL, entropy, 32, &workspace);
 *   fsimd_verifier_init(&verifier, &scheme, pk, fsimd_public_key_size(&scheme));
 *   if (fsimd_verify(&verifier, sig, sig_size, message, size, NULL) == FSIMD_OK) ...
 */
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
#ifdef FSIMD_BUILDING_DLL
#undef FSIMD_API
#define FSIMD_API __declspec(dllexport)
#endif

/* 512 leaves out Falcon-1024 and shrinks every object. The library and its users must agree. */
#ifndef FSIMD_MAX_DEGREE
#define FSIMD_MAX_DEGREE 1024
#endif

/* Buffer sizes that serve every scheme of this build. */
#define FSIMD_MAX_PUBLIC_KEY_SIZE (FSIMD_MAX_DEGREE == 512 ? 897 : 1793)
#define FSIMD_MAX_SECRET_KEY_SIZE (FSIMD_MAX_DEGREE == 512 ? 1345 : 2369)
#define FSIMD_MAX_SIGNATURE_SIZE (FSIMD_MAX_DEGREE == 512 ? 809 : 1577)
/* A sealed message is at most this much longer than the message. */
#define FSIMD_MAX_SEAL_OVERHEAD (FSIMD_MAX_DEGREE == 512 ? 809 : 1577)
/* The least size of a key generation seed, and of a signature's entropy. */
#define FSIMD_MIN_SEED_SIZE 32
#define FSIMD_MAX_CONTEXT_SIZE 255

/* Only FSIMD_OK means success. The numbers never change. */
typedef enum {
  FSIMD_OK = 0,
  FSIMD_INVALID_SIGNATURE = 1,
  FSIMD_ERROR_NULL = 2,            /* a required pointer is null */
  FSIMD_ERROR_SCHEME = 3,          /* unknown framing, degree or format, or no such combination */
  FSIMD_ERROR_BUFFER = 4,          /* an output buffer is too small */
  FSIMD_ERROR_SEED = 5,            /* a seed or entropy is shorter than FSIMD_MIN_SEED_SIZE */
  FSIMD_ERROR_KEY_SIZE = 6,        /* the key's length is not the scheme's */
  FSIMD_ERROR_KEY_HEADER = 7,      /* the key's first byte is not the scheme's */
  FSIMD_ERROR_KEY_COEFFICIENT = 8, /* a coefficient of the key is out of range */
  FSIMD_ERROR_KEY_SINGULAR = 9,    /* f has no inverse modulo q */
  FSIMD_ERROR_KEY_EQUATION = 10,   /* no small G gives fG - gF = q */
  FSIMD_ERROR_KEY_QUALITY = 11,    /* the basis is too long to sign with safely */
  FSIMD_ERROR_KEY_HASH = 12,       /* the stored hash of the public key is wrong */
  FSIMD_ERROR_OPTION = 13,         /* the scheme lacks an option, or two options conflict */
  FSIMD_ERROR_CONTEXT_SIZE = 14,   /* the context is longer than FSIMD_MAX_CONTEXT_SIZE */
  FSIMD_ERROR_DIGEST_SIZE = 15,    /* a digest or an external mu has the wrong length */
  FSIMD_ERROR_STATE = 16,          /* an object is not initialised, is spent or is another key's */
  FSIMD_ERROR_FLOATING_POINT = 17, /* the build or the rounding mode gives other bits */
  FSIMD_ERROR_GAVE_UP = 18,        /* a retry limit was reached: damaged memory, in practice */
  FSIMD_ERROR_DAMAGED = 19         /* a prepared key does not match its checksum */
} fsimd_status;

/* How keys are encoded and messages are hashed. A key must serve one framing only. */
typedef enum {
  FSIMD_ROUND3 = 0,        /* Falcon v1.2 */
  FSIMD_BUFF = 1,          /* January 2025: binds a context and the public key. Not a standard. */
  FSIMD_DRAFT_2026_07 = 2, /* the FN-DSA draft of July 2026. Not a standard. */
  FSIMD_ALGORAND = 3       /* deterministic Falcon-1024, which only fsimd_algorand_sign signs */
} fsimd_framing;

/* BUFF and the draft have FSIMD_PADDED only, and Algorand's framing has the other two. */
typedef enum {
  FSIMD_COMPRESSED = 0, /* shortest, of varying length */
  FSIMD_PADDED = 1,     /* 666 or 1280 bytes */
  FSIMD_CT = 2 /* 809 or 1577 bytes; the time taken does not depend on the message's hash */
} fsimd_format;

typedef struct {
  fsimd_framing framing;
  unsigned degree; /* 512 or 1024 */
  fsimd_format format;
} fsimd_scheme;

/* Each value is the last byte of the hash function's object identifier. */
typedef enum {
  FSIMD_NO_PREHASH = 0,
  FSIMD_SHA256 = 1,
  FSIMD_SHA384 = 2,
  FSIMD_SHA512 = 3,
  FSIMD_SHA512_256 = 6,
  FSIMD_SHA3_256 = 8,
  FSIMD_SHA3_384 = 9,
  FSIMD_SHA3_512 = 10,
  FSIMD_SHAKE128 = 11, /* 32 bytes */
  FSIMD_SHAKE256 = 12  /* 64 bytes */
} fsimd_prehash;

/* Where a signature's random bits come from. The distribution is the same, and verifiers cannot
 * tell. */
typedef enum {
  FSIMD_SAMPLER_1 = 1, /* SHAKE256 */
  FSIMD_SAMPLER_2 = 2  /* ChaCha20, and faster. Round 3 only. */
} fsimd_sampler;

/* A null pointer stands for all zeros. */
typedef struct {
  const uint8_t *context; /* not in round 3 */
  size_t context_size;
  fsimd_prehash prehash; /* not in round 3: the message is a digest made with this function */
  bool external_mu;      /* the draft only: the message is the 64 bytes of mu */
  bool any_format;       /* round-3 verification only: accept all three formats */
} fsimd_options;

#define FSIMD_OPAQUE(size) \
  union {                  \
    uint8_t bytes[size];   \
    uint64_t alignment;    \
  }

/* A prepared secret key. Wipe it with fsimd_wipe. Aligning it to 64 bytes is a little faster. */
typedef FSIMD_OPAQUE(256 + (FSIMD_MAX_DEGREE == 512 ? 110 : 118) * FSIMD_MAX_DEGREE) fsimd_signer;
/* A prepared public key. */
typedef FSIMD_OPAQUE(80 + 2 * FSIMD_MAX_DEGREE) fsimd_verifier;
/* A message in progress. Finishing wipes it; wipe a signing stream that you abandon. */
typedef FSIMD_OPAQUE(384) fsimd_stream;
/* Scratch space. It needs no initialisation and holds no secret after a call. */
typedef FSIMD_OPAQUE(512 +
                     (FSIMD_MAX_DEGREE == 512 ? 52 : 54) * FSIMD_MAX_DEGREE) fsimd_keygen_workspace;
typedef FSIMD_OPAQUE(12288 + 62 * FSIMD_MAX_DEGREE) fsimd_sign_workspace;
/* The same, for signing without an fsimd_signer. Vector backends keep longer queues in it. */
#if UINTPTR_MAX > UINT32_MAX || defined(__wasm__)
typedef FSIMD_OPAQUE(12544 + 64 * FSIMD_MAX_DEGREE) fsimd_low_memory_workspace;
#else
typedef FSIMD_OPAQUE(5120 + 64 * FSIMD_MAX_DEGREE) fsimd_low_memory_workspace;
#endif

/* ---- Facts ---- */

/* The backend that this process uses, such as "avx2". */
FSIMD_API const char *fsimd_backend(void);
/* One English phrase. Never null. */
FSIMD_API const char *fsimd_status_text(fsimd_status status);
/* Sizes in bytes, or 0 for an unknown scheme. A compressed signature is shorter than its size. */
FSIMD_API size_t fsimd_public_key_size(const fsimd_scheme *scheme);
FSIMD_API size_t fsimd_secret_key_size(const fsimd_scheme *scheme);
FSIMD_API size_t fsimd_signature_size(const fsimd_scheme *scheme);
/* How many leading bytes of an fsimd_signer the scheme uses. Only those need copying or wiping. */
FSIMD_API size_t fsimd_signer_size(const fsimd_scheme *scheme);
/* Zeroes memory in a way that the compiler cannot drop. */
FSIMD_API void fsimd_wipe(void *memory, size_t size);

/* ---- Keys ---- */

/* Derives a key pair from a secret, uniformly random seed. A seed gives the same key in every
 * release, and in round 3 the key of the reference implementation. Use a seed for one degree. */
FSIMD_API fsimd_status fsimd_keygen(const fsimd_scheme *scheme, uint8_t *public_key,
                                    size_t public_key_capacity, uint8_t *secret_key,
                                    size_t secret_key_capacity, const uint8_t *seed,
                                    size_t seed_size, fsimd_keygen_workspace *workspace);

/* Checks a secret key in full and prepares it. A failure leaves the signer unusable. */
FSIMD_API fsimd_status fsimd_signer_init(fsimd_signer *signer, const fsimd_scheme *scheme,
                                         const uint8_t *secret_key, size_t secret_key_size,
                                         fsimd_sign_workspace *workspace);
FSIMD_API fsimd_status fsimd_signer_public_key(const fsimd_signer *signer, uint8_t *public_key,
                                               size_t capacity);

/* Checks a public key and prepares it. A failure leaves the verifier unusable. */
FSIMD_API fsimd_status fsimd_verifier_init(fsimd_verifier *verifier, const fsimd_scheme *scheme,
                                           const uint8_t *public_key, size_t public_key_size);

/* Encode a prepared key for another framing. Retire the original: a key serves one framing. */
FSIMD_API fsimd_status fsimd_convert_public_key(const fsimd_verifier *verifier,
                                                fsimd_framing framing, uint8_t *public_key,
                                                size_t capacity);
FSIMD_API fsimd_status fsimd_convert_secret_key(const fsimd_signer *signer, fsimd_framing framing,
                                                uint8_t *secret_key, size_t capacity,
                                                fsimd_sign_workspace *workspace);

/* ---- Signing ----
 *
 * `entropy` should be fresh from a secure generator. A repeated value makes signing deterministic,
 * and is tolerated but not recommended: one hardware fault can then give away the key.
 * `*signature_size` is the buffer's capacity on entry, at least fsimd_signature_size, and the
 * length on success. */

FSIMD_API fsimd_status fsimd_sign(const fsimd_signer *signer, uint8_t *signature,
                                  size_t *signature_size, const uint8_t *message,
                                  size_t message_size, const fsimd_options *options,
                                  const uint8_t *entropy, size_t entropy_size,
                                  fsimd_sign_workspace *workspace);

/* The same in three steps: start, any number of fsimd_stream_update, finish. */
FSIMD_API fsimd_status fsimd_sign_start(fsimd_stream *stream, const fsimd_signer *signer,
                                        const fsimd_options *options, const uint8_t *entropy,
                                        size_t entropy_size);
FSIMD_API fsimd_status fsimd_stream_update(fsimd_stream *stream, const uint8_t *data, size_t size);
FSIMD_API fsimd_status fsimd_sign_finish(fsimd_stream *stream, const fsimd_signer *signer,
                                         uint8_t *signature, size_t *signature_size,
                                         fsimd_sign_workspace *workspace);

/* ---- Low-memory signing ----
 *
 * The same signatures, straight from the encoded key, in less than half the memory. The tree is
 * computed on the way, so each call costs about as much as fsimd_signer_init and fsimd_sign. It
 * refuses the keys that fsimd_signer_init refuses, with the same errors. */

FSIMD_API fsimd_status fsimd_sign_low_memory(const fsimd_scheme *scheme, const uint8_t *secret_key,
                                             size_t secret_key_size, uint8_t *signature,
                                             size_t *signature_size, const uint8_t *message,
                                             size_t message_size, const fsimd_options *options,
                                             const uint8_t *entropy, size_t entropy_size,
                                             fsimd_low_memory_workspace *workspace);

/* The same in three steps, with fsimd_stream_update between these two. Pass one key to both; only
 * the finish checks it in full. The workspace is free in between. */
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

/* ---- Verification ---- */

/* FSIMD_OK for a valid signature, FSIMD_INVALID_SIGNATURE for any other bytes, or an error. */
FSIMD_API fsimd_status fsimd_verify(const fsimd_verifier *verifier, const uint8_t *signature,
                                    size_t signature_size, const uint8_t *message,
                                    size_t message_size, const fsimd_options *options);

/* The same in three steps. Pass one signature to both; only the finish gives a verdict. */
FSIMD_API fsimd_status fsimd_verify_start(fsimd_stream *stream, const fsimd_verifier *verifier,
                                          const uint8_t *signature, size_t signature_size,
                                          const fsimd_options *options);
FSIMD_API fsimd_status fsimd_verify_finish(fsimd_stream *stream, const fsimd_verifier *verifier,
                                           const uint8_t *signature, size_t signature_size);

/* One signature of a batch. */
typedef struct {
  const fsimd_verifier *verifier; /* or null, and then the encoded key below is used */
  const uint8_t *public_key;
  size_t public_key_size;
  const uint8_t *signature;
  size_t signature_size;
  const uint8_t *message;
  size_t message_size;
} fsimd_batch_item;

typedef FSIMD_OPAQUE(4096 + 37 * FSIMD_MAX_DEGREE) fsimd_batch_workspace;

/* Gives each item the status that fsimd_verifier_init and fsimd_verify would, and is faster from
 * four items on. A verifier of another scheme is FSIMD_ERROR_STATE. Returns FSIMD_OK only if all
 * are valid, and otherwise the first other verdict. */
FSIMD_API fsimd_status fsimd_verify_many(const fsimd_scheme *scheme, fsimd_status *verdicts,
                                         const fsimd_batch_item *items, size_t count,
                                         const fsimd_options *options,
                                         fsimd_batch_workspace *workspace);

/* FSIMD_OK if the bytes are a well-formed signature of the scheme. This verifies nothing. */
FSIMD_API fsimd_status fsimd_check_signature_encoding(const fsimd_scheme *scheme,
                                                      const uint8_t *signature,
                                                      size_t signature_size);

/* ---- Attached signatures (round 3) ----
 *
 * A compressed scheme uses NIST's signed-message layout. The others put the signature first. */

/* `*sealed_size` is the capacity on entry and the length on success. Buffers must not overlap. */
FSIMD_API fsimd_status fsimd_seal(const fsimd_signer *signer, uint8_t *sealed, size_t *sealed_size,
                                  const uint8_t *message, size_t message_size,
                                  const uint8_t *entropy, size_t entropy_size,
                                  fsimd_sign_workspace *workspace);
/* On success `*message` points into `sealed`. */
FSIMD_API fsimd_status fsimd_open(const fsimd_verifier *verifier, const uint8_t **message,
                                  size_t *message_size, const uint8_t *sealed, size_t sealed_size);

/* ---- Choosing a sampler ----
 *
 * Each of these is its namesake above, with a sampler named first. Those above use sampler 1, so
 * that given entropy keeps giving the same signature. New round-3 code should ask for sampler 2. */

FSIMD_API fsimd_status fsimd_sign_with(fsimd_sampler sampler, const fsimd_signer *signer,
                                       uint8_t *signature, size_t *signature_size,
                                       const uint8_t *message, size_t message_size,
                                       const fsimd_options *options, const uint8_t *entropy,
                                       size_t entropy_size, fsimd_sign_workspace *workspace);
FSIMD_API fsimd_status fsimd_sign_start_with(fsimd_sampler sampler, fsimd_stream *stream,
                                             const fsimd_signer *signer,
                                             const fsimd_options *options, const uint8_t *entropy,
                                             size_t entropy_size);
FSIMD_API fsimd_status fsimd_sign_low_memory_with(fsimd_sampler sampler, const fsimd_scheme *scheme,
                                                  const uint8_t *secret_key, size_t secret_key_size,
                                                  uint8_t *signature, size_t *signature_size,
                                                  const uint8_t *message, size_t message_size,
                                                  const fsimd_options *options,
                                                  const uint8_t *entropy, size_t entropy_size,
                                                  fsimd_low_memory_workspace *workspace);
FSIMD_API fsimd_status fsimd_sign_low_memory_start_with(
    fsimd_sampler sampler, fsimd_stream *stream, const fsimd_scheme *scheme,
    const uint8_t *secret_key, size_t secret_key_size, const fsimd_options *options,
    const uint8_t *entropy, size_t entropy_size, fsimd_low_memory_workspace *workspace);
FSIMD_API fsimd_status fsimd_seal_with(fsimd_sampler sampler, const fsimd_signer *signer,
                                       uint8_t *sealed, size_t *sealed_size, const uint8_t *message,
                                       size_t message_size, const uint8_t *entropy,
                                       size_t entropy_size, fsimd_sign_workspace *workspace);

/* ---- Algorand's deterministic Falcon-1024 ----
 *
 * One key and one message give one signature, the same as Algorand's own code gives. So these take
 * no entropy and no options. Never let a key sign in a program whose bytes differ: two signatures
 * on one message give the key away. Make keys and verify with the framing FSIMD_ALGORAND. */

/* The most that a compressed signature takes, and what one in the CT format takes. */
#define FSIMD_ALGORAND_SIGNATURE_SIZE 1423
#define FSIMD_ALGORAND_CT_SIZE 1538

/* A prepared secret key with a checksum, and a message in progress. Wipe both with fsimd_wipe. */
typedef FSIMD_OPAQUE(sizeof(fsimd_signer) + 128) fsimd_algorand_signer;
typedef FSIMD_OPAQUE(448) fsimd_algorand_stream;

FSIMD_API fsimd_status fsimd_algorand_signer_init(fsimd_algorand_signer *signer,
                                                  const uint8_t *secret_key, size_t secret_key_size,
                                                  fsimd_sign_workspace *workspace);
FSIMD_API fsimd_status fsimd_algorand_public_key(const fsimd_algorand_signer *signer,
                                                 uint8_t *public_key, size_t capacity);

/* `*signature_size` is the capacity on entry and the length on success. */
FSIMD_API fsimd_status fsimd_algorand_sign(const fsimd_algorand_signer *signer, uint8_t *signature,
                                           size_t *signature_size, const uint8_t *message,
                                           size_t message_size, fsimd_sign_workspace *workspace);

/* The same in three steps. */
FSIMD_API fsimd_status fsimd_algorand_sign_start(fsimd_algorand_stream *stream,
                                                 const fsimd_algorand_signer *signer);
FSIMD_API fsimd_status fsimd_algorand_sign_update(fsimd_algorand_stream *stream,
                                                  const uint8_t *data, size_t size);
FSIMD_API fsimd_status fsimd_algorand_sign_finish(fsimd_algorand_stream *stream,
                                                  const fsimd_algorand_signer *signer,
                                                  uint8_t *signature, size_t *signature_size,
                                                  fsimd_sign_workspace *workspace);

/* Writes a compressed signature in the CT format, perhaps in its own place. It verifies nothing,
 * and gives FSIMD_INVALID_SIGNATURE for bytes that are not a well-formed compressed signature. */
FSIMD_API fsimd_status fsimd_algorand_to_ct(uint8_t *ct, size_t capacity, const uint8_t *signature,
                                            size_t signature_size);

#ifdef __cplusplus
}
#endif
#endif
