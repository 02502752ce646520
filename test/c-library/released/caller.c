/* A program that was compiled against the released header, and meets today's library. Each object
 * has the size that it had then, and is followed by bytes that must not change. */
#include "falcon_simd.h"

#include <string.h>

#include "../check.h"

#ifdef FSIMD_ALGORAND_CT_SIZE
#error "this is not the released header"
#endif

enum { FENCE = 4096 };

#define FENCED(type)      \
  struct {                \
    type object;          \
    uint8_t fence[FENCE]; \
  }

static FENCED(fsimd_keygen_workspace) for_keygen;
static FENCED(fsimd_sign_workspace) for_signing;
static FENCED(fsimd_low_memory_workspace) for_low_memory;
static FENCED(fsimd_signer) signer;
static FENCED(fsimd_verifier) verifier;
static FENCED(fsimd_stream) stream;

static const uint8_t seed[32] = {7}, message[3] = {1, 2, 3};

/* Workspaces are wiped with zeros, so the fences hold something else. */
static void each_fence(void (*visit)(uint8_t *fence)) {
  uint8_t *const fences[] = {for_keygen.fence, for_signing.fence, for_low_memory.fence,
                             signer.fence,     verifier.fence,    stream.fence};
  for (size_t i = 0; i < sizeof fences / sizeof *fences; i++) visit(fences[i]);
}

static void paint(uint8_t *fence) { memset(fence, 0xa5, FENCE); }
static void inspect(uint8_t *fence) {
  CHECK(fence[0] == 0xa5 && memcmp(fence, fence + 1, FENCE - 1) == 0);
}

static void use(const fsimd_scheme *scheme) {
  uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
  uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE], again[FSIMD_MAX_SIGNATURE_SIZE];
  size_t size = sizeof signature, again_size = sizeof again;
  const size_t key_size = fsimd_secret_key_size(scheme);
  const fsimd_options options = {.context = seed,
                                 .context_size = scheme->framing == FSIMD_ROUND3 ? 0 : 9};
  CHECK(fsimd_keygen(scheme, public_key, sizeof public_key, secret_key, sizeof secret_key, seed,
                     sizeof seed, &for_keygen.object) == FSIMD_OK);
  CHECK(fsimd_signer_size(scheme) <= sizeof signer.object);
  CHECK(fsimd_signer_init(&signer.object, scheme, secret_key, key_size, &for_signing.object) ==
        FSIMD_OK);
  CHECK(fsimd_sign_start(&stream.object, &signer.object, &options, seed, sizeof seed) == FSIMD_OK);
  CHECK(fsimd_stream_update(&stream.object, message, sizeof message) == FSIMD_OK);
  CHECK(fsimd_sign_finish(&stream.object, &signer.object, signature, &size, &for_signing.object) ==
        FSIMD_OK);
  CHECK(fsimd_sign_low_memory(scheme, secret_key, key_size, again, &again_size, message,
                              sizeof message, &options, seed, sizeof seed,
                              &for_low_memory.object) == FSIMD_OK);
  CHECK(again_size == size && memcmp(again, signature, size) == 0);

  CHECK(fsimd_verifier_init(&verifier.object, scheme, public_key, fsimd_public_key_size(scheme)) ==
        FSIMD_OK);
  CHECK(fsimd_verify_start(&stream.object, &verifier.object, signature, size, &options) ==
        FSIMD_OK);
  CHECK(fsimd_stream_update(&stream.object, message, sizeof message) == FSIMD_OK);
  CHECK(fsimd_verify_finish(&stream.object, &verifier.object, signature, size) == FSIMD_OK);
  CHECK(fsimd_verify(&verifier.object, signature, size, message, 2, &options) ==
        FSIMD_INVALID_SIGNATURE);

  /* That release's overhead was too small for one format, which is refused and not overrun. */
  uint8_t sealed[sizeof message + FSIMD_MAX_SEAL_OVERHEAD];
  size = sizeof sealed;
  const bool fits = scheme->format != FSIMD_CT || scheme->degree == 512;
  if (scheme->framing == FSIMD_ROUND3)
    CHECK(fsimd_seal(&signer.object, sealed, &size, message, sizeof message, seed, sizeof seed,
                     &for_signing.object) == (fits ? FSIMD_OK : FSIMD_ERROR_BUFFER));
}

int main(void) {
  each_fence(paint);
  for (unsigned degree = 512; degree <= 1024; degree *= 2) {
    for (fsimd_format format = FSIMD_COMPRESSED; format <= FSIMD_CT; format++)
      use(&(fsimd_scheme){FSIMD_ROUND3, degree, format});
    use(&(fsimd_scheme){FSIMD_BUFF, degree, FSIMD_PADDED});
    use(&(fsimd_scheme){FSIMD_DRAFT_2026_07, degree, FSIMD_PADDED});
  }
  each_fence(inspect);
  return exit_status();
}
