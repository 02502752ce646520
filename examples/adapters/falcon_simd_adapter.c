/* An adapter for this package's C library, which claims everything. docs/conformance.md has the
 * protocol. On a board, put a serial line in place of standard input and output.
 *
 *   cc -O2 -I ../../dist/c falcon_simd_adapter.c ../../dist/c/falcon_simd.c -o adapter
 *   falcon-simd parity --exec ./adapter */
#include <falcon_simd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  const char *name;
  fsimd_scheme scheme;
} schemes[] = {
    {"falcon512", {FSIMD_ROUND3, 512, FSIMD_COMPRESSED}},
    {"falcon512padded", {FSIMD_ROUND3, 512, FSIMD_PADDED}},
    {"falcon512ct", {FSIMD_ROUND3, 512, FSIMD_CT}},
    {"falcon512buff", {FSIMD_BUFF, 512, FSIMD_PADDED}},
    {"fndsa512-2026-07", {FSIMD_DRAFT_2026_07, 512, FSIMD_PADDED}},
    {"falcon1024", {FSIMD_ROUND3, 1024, FSIMD_COMPRESSED}},
    {"falcon1024padded", {FSIMD_ROUND3, 1024, FSIMD_PADDED}},
    {"falcon1024ct", {FSIMD_ROUND3, 1024, FSIMD_CT}},
    {"falcon1024buff", {FSIMD_BUFF, 1024, FSIMD_PADDED}},
    {"fndsa1024-2026-07", {FSIMD_DRAFT_2026_07, 1024, FSIMD_PADDED}},
    {"falcon1024det", {FSIMD_ALGORAND, 1024, FSIMD_COMPRESSED}},
};
enum { SCHEMES = sizeof schemes / sizeof *schemes, MOST_FIELDS = 4, MOST_LINE = 65536 };

typedef struct {
  const uint8_t *bytes;
  size_t size;
} field;

/* The keys are public test keys, so nothing here is wiped. */
static fsimd_sign_workspace workspace;
static fsimd_signer signer;
static fsimd_algorand_signer algorand_signer;

/* Decodes in place. The "-" of an empty field is too short to hold a byte. */
static field from_hex(char *word) {
  const size_t size = word ? strlen(word) / 2 : 0;
  for (size_t i = 0; i < size; i++)
    word[i] = (char)strtoul((char[]){word[2 * i], word[2 * i + 1], 0}, NULL, 16);
  return (field){(const uint8_t *)word, size};
}

static void put_hex(const uint8_t *bytes, size_t size) {
  putchar(' ');
  for (size_t i = 0; i < size; i++) printf("%02x", bytes[i]);
}

/* Each operation writes its "ok" and fields, or writes nothing and gives false. */

static bool verify(const fsimd_scheme *scheme, const field *in) {
  static fsimd_verifier verifier;
  if (fsimd_verifier_init(&verifier, scheme, in[0].bytes, in[0].size) != FSIMD_OK ||
      fsimd_verify(&verifier, in[2].bytes, in[2].size, in[1].bytes, in[1].size, NULL) != FSIMD_OK)
    return false;
  printf("ok");
  return true;
}

static bool load(const fsimd_scheme *scheme, const field *in) {
  uint8_t key[FSIMD_MAX_PUBLIC_KEY_SIZE];
  if (fsimd_signer_init(&signer, scheme, in[0].bytes, in[0].size, &workspace) != FSIMD_OK ||
      fsimd_signer_public_key(&signer, key, sizeof key) != FSIMD_OK)
    return false;
  printf("ok");
  put_hex(key, fsimd_public_key_size(scheme));
  return true;
}

static bool keygen(const fsimd_scheme *scheme, const field *in) {
  static fsimd_keygen_workspace keygen_workspace;
  uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
  if (fsimd_keygen(scheme, public_key, sizeof public_key, secret_key, sizeof secret_key,
                   in[0].bytes, in[0].size, &keygen_workspace) != FSIMD_OK)
    return false;
  printf("ok");
  put_hex(public_key, fsimd_public_key_size(scheme));
  put_hex(secret_key, fsimd_secret_key_size(scheme));
  return true;
}

static bool exact(const fsimd_scheme *scheme, const field *in) {
  uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE];
  size_t size = sizeof signature;
  const field key = in[0], message = in[1], entropy = in[2], sampler = in[3];
  if (scheme->framing == FSIMD_ALGORAND) {
    if (fsimd_algorand_signer_init(&algorand_signer, key.bytes, key.size, &workspace) != FSIMD_OK ||
        fsimd_algorand_sign(&algorand_signer, signature, &size, message.bytes, message.size,
                            &workspace) != FSIMD_OK)
      return false;
  } else if (sampler.size != 1 ||
             fsimd_signer_init(&signer, scheme, key.bytes, key.size, &workspace) != FSIMD_OK ||
             fsimd_sign_with((fsimd_sampler)sampler.bytes[0], &signer, signature, &size,
                             message.bytes, message.size, NULL, entropy.bytes, entropy.size,
                             &workspace) != FSIMD_OK) {
    return false;
  }
  printf("ok");
  put_hex(signature, size);
  return true;
}

/* A counter stands in for entropy, so that the adapter needs no system. Never do so with a real
 * key. */
static bool sign(const fsimd_scheme *scheme, const field *in) {
  static uint64_t counter[FSIMD_MIN_SEED_SIZE / 8];
  const uint8_t sampler = scheme->framing == FSIMD_ROUND3 ? FSIMD_SAMPLER_2 : FSIMD_SAMPLER_1;
  counter[0]++;
  return exact(scheme,
               (field[]){in[0], in[1], {(const uint8_t *)counter, sizeof counter}, {&sampler, 1}});
}

static const struct {
  const char *name;
  bool (*run)(const fsimd_scheme *scheme, const field *in);
} operations[] = {
    {"verify", verify}, {"load", load}, {"keygen", keygen}, {"sign", sign}, {"exact", exact}};
enum { OPERATIONS = sizeof operations / sizeof *operations };

static void answer(char *line) {
  const char *const separators = " \r\n";
  const char *operation = strtok(line, separators), *name = strtok(NULL, separators);
  if (!operation || !name) exit(2);
  field in[MOST_FIELDS];
  for (size_t i = 0; i < MOST_FIELDS; i++) in[i] = from_hex(strtok(NULL, separators));

  const bool greeting = strcmp(operation, "hello") == 0;
  if (greeting) printf("ok");
  for (size_t i = 0; i < OPERATIONS; i++) {
    for (size_t j = 0; j < SCHEMES; j++) {
      if (greeting) printf(" %s:%s", operations[i].name, schemes[j].name);
      if (strcmp(operation, operations[i].name) != 0 || strcmp(name, schemes[j].name) != 0)
        continue;
      if (!operations[i].run(&schemes[j].scheme, in)) printf("no");
    }
  }
  putchar('\n');
}

int main(void) {
  static char line[MOST_LINE];
  while (fgets(line, sizeof line, stdin)) {
    answer(line);
    if (fflush(stdout) != 0) return 1;
  }
  return 0;
}
