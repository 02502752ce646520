/* Rough times of whole calls, by the C library's own clock. */
#include <stdio.h>
#include <time.h>

#include "selftest/selftest.h"

typedef enum { KEYGEN, PREPARE, SIGN_1, SIGN_2, VERIFY, OPERATIONS } operation;

static const char *const operation_names[OPERATIONS] = {"keygen", "prepare", "sign 1", "sign 2",
                                                        "verify"};

/* Each operation uses what those before it have left. `turn` varies the seed and the entropy. */
static fsimd_status perform(const calls *library, const fsimd_scheme *scheme, operation which,
                            unsigned turn) {
  static uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE],
      signature[FSIMD_MAX_SIGNATURE_SIZE];
  static const uint8_t message[32] = {0};
  static size_t size;
  static fsimd_keygen_workspace keygen_workspace;
  static fsimd_sign_workspace workspace;
  static CACHE_ALIGNED fsimd_signer signer;
  static fsimd_verifier verifier;
  const uint8_t seed[32] = {(uint8_t)turn, (uint8_t)(turn >> 8)};
  switch (which) {
    case KEYGEN:
      TRY(library->keygen(scheme, public_key, sizeof public_key, secret_key, sizeof secret_key,
                          seed, sizeof seed, &keygen_workspace));
      return library->verifier_init(&verifier, scheme, public_key, fsimd_public_key_size(scheme));
    case PREPARE:
      return library->signer_init(&signer, scheme, secret_key, fsimd_secret_key_size(scheme),
                                  &workspace);
    case VERIFY:
      return library->verify(&verifier, signature, size, message, sizeof message, NULL);
    default:
      size = sizeof signature;
      return library->sign(which == SIGN_1 ? FSIMD_SAMPLER_1 : FSIMD_SAMPLER_2, &signer, signature,
                           &size, message, sizeof message, NULL, seed, sizeof seed, &workspace);
  }
}

/* The count doubles until it takes a tenth of a second. Its limit is for a clock that is stuck. */
static double microseconds(const calls *library, const fsimd_scheme *scheme, operation which) {
  double seconds = 0;
  unsigned done = 0;
  const clock_t start = clock();
  for (unsigned count = 1; seconds < 0.1 && count <= 1 << 16; count *= 2) {
    for (; done < count; done++) {
      const fsimd_status status = perform(library, scheme, which, done);
      if (status != FSIMD_OK && !expect_success(status, operation_names[which])) return 0;
    }
    seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
  }
  return 1e6 * seconds / done;
}

void print_timings(const calls *library) {
  for (unsigned degree = 512; degree <= MAX_N; degree *= 2) {
    const fsimd_scheme scheme = {FSIMD_ROUND3, degree, FSIMD_PADDED};
    printf("  Falcon-%-4u in microseconds:", degree);
    for (operation which = KEYGEN; which < OPERATIONS; which++)
      printf("  %s %.1f", operation_names[which], microseconds(library, &scheme, which));
    printf("\n");
  }
}
