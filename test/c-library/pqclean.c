/* Uses PQClean's interface, and prints what each variant made, in hex, for another implementation
 * to judge. With FSIMD_RANDOM_BYTES, the generator gives the first argument's bytes. */
#ifdef FSIMD_PQCLEAN
#include <falcon_simd.h>
#else
#include <falcon_simd_pqclean.h>
#endif
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

typedef struct {
  size_t public_size, secret_size, most;
  int (*keypair)(uint8_t *, uint8_t *);
  int (*signature)(uint8_t *, size_t *, const uint8_t *, size_t, const uint8_t *);
  int (*verify)(const uint8_t *, size_t, const uint8_t *, size_t, const uint8_t *);
  int (*sign)(uint8_t *, size_t *, const uint8_t *, size_t, const uint8_t *);
  int (*open)(uint8_t *, size_t *, const uint8_t *, size_t, const uint8_t *);
} variant;

#define VARIANT(prefix)                                                                         \
  {prefix##_CRYPTO_PUBLICKEYBYTES, prefix##_CRYPTO_SECRETKEYBYTES, prefix##_CRYPTO_BYTES,       \
   prefix##_crypto_sign_keypair,   prefix##_crypto_sign_signature, prefix##_crypto_sign_verify, \
   prefix##_crypto_sign,           prefix##_crypto_sign_open}

static const variant variants[] = {
    VARIANT(PQCLEAN_FALCON512_CLEAN), VARIANT(PQCLEAN_FALCONPADDED512_CLEAN),
    VARIANT(PQCLEAN_FALCON1024_CLEAN), VARIANT(PQCLEAN_FALCONPADDED1024_CLEAN)};

enum { LENGTH = 100, ROOM = 4096 };

static const char *fixed_bytes;
static bool generator_fails;

#ifdef FSIMD_RANDOM_BYTES
int FSIMD_RANDOM_BYTES(uint8_t *out, size_t size) {
  for (size_t i = 0; i < size; i++)
    out[i] = (uint8_t)strtoul((char[]){fixed_bytes[2 * i], fixed_bytes[2 * i + 1], 0}, NULL, 16);
  return generator_fails;
}
#endif

static void print(const uint8_t *bytes, size_t size, char end) {
  for (size_t i = 0; i < size; i++) printf("%02x", bytes[i]);
  putchar(end);
}

static void use(const variant *v, const variant *sibling) {
  static uint8_t pk[ROOM], sk[ROOM], sig[ROOM], sm[ROOM], m[LENGTH];
  size_t size = 0, sealed_size = 0, opened_size = 0;
  for (size_t i = 0; i < LENGTH; i++) m[i] = sm[i] = (uint8_t)i;
  CHECK(v->keypair(pk, sk) == 0);
  CHECK(v->signature(sig, &size, m, LENGTH, sk) == 0 && size <= v->most);
  CHECK(v->verify(sig, size, m, LENGTH, pk) == 0 && sibling->verify(sig, size, m, LENGTH, pk) == 0);
  CHECK(v->verify(sig, size, m, LENGTH - 1, pk) == -1 && v->verify(sig, 0, m, LENGTH, pk) == -1);
  /* The message lies in the output, here and when it is opened. */
  CHECK(v->sign(sm, &sealed_size, sm, LENGTH, sk) == 0 && sealed_size <= LENGTH + v->most);
  print(pk, v->public_size, ' ');
  print(sk, v->secret_size, ' ');
  print(sig, size, ' ');
  print(sm, sealed_size, '\n');

  sm[10] ^= 1;
  CHECK(v->open(sm, &opened_size, sm, sealed_size, pk) == -1 && opened_size == 0);
  sm[10] ^= 1;
  CHECK(v->open(sm, &opened_size, sm, sealed_size, pk) == 0 && opened_size == LENGTH &&
        memcmp(sm, m, LENGTH) == 0);
  CHECK(v->sign(sm, &sealed_size, NULL, 0, sk) == 0 &&
        v->open(NULL, &opened_size, sm, sealed_size, pk) == 0 && opened_size == 0);
  CHECK(v->signature(sig, &size, m, LENGTH, pk) == -1 && v->keypair(NULL, sk) == -1);
  if (!fixed_bytes) return;
  generator_fails = true;
  CHECK(v->signature(sig, &size, m, LENGTH, sk) == -1 && v->keypair(pk, sk) == -1);
  generator_fails = false;
}

int main(int count, char **args) {
  fixed_bytes = count > 1 ? args[1] : NULL;
  for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
    use(&variants[i], &variants[i ^ 1]);
  return exit_status();
}
