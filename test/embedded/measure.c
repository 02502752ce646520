/* Runs the public functions on a Cortex-M4, for bench/embedded.ts. Each call is between two marks
 * for the instruction counter, and writes one `report`. */
#include "../../examples/firmware/board/board.h"
#include "falcon_simd.h"

typedef struct {
  char name[28];
  uint32_t status;
  uint32_t objects;  /* bytes of the library's types that the caller provides */
  uint32_t stack;    /* bytes below the caller's frame that the call changed */
  uint32_t not_zero; /* how many of those it left holding something */
} report;

enum { KEYS = 2, SIGNATURES = 8, MESSAGE_SIZE = 59, PAINTED_WORDS = 4096, PAINT = 0x5a3c96e1 };

__attribute__((noinline)) void icount_mark(void) { __asm__ volatile("" ::: "memory"); }

/* Inlined, like the next, since a call would itself use the stack. */
static inline __attribute__((always_inline)) volatile uint32_t *paint_stack(void) {
  volatile uint32_t *top;
  __asm__ volatile("mov %0, sp" : "=r"(top));
  for (int i = 1; i <= PAINTED_WORDS; i++) top[-i] = PAINT;
  return top;
}

static inline __attribute__((always_inline)) void inspect_stack(report *out,
                                                                const volatile uint32_t *top) {
  for (int i = 1; i <= PAINTED_WORDS; i++) {
    if (top[-i] == PAINT) continue;
    out->stack = 4 * (uint32_t)i;
    if (top[-i] != 0) out->not_zero += 4;
  }
}

#define MEASURE(title, object_bytes, call)              \
  do {                                                  \
    report result = {title, .objects = (object_bytes)}; \
    const volatile uint32_t *top = paint_stack();       \
    icount_mark();                                      \
    result.status = (call);                             \
    icount_mark();                                      \
    inspect_stack(&result, top);                        \
    board_write(&result, sizeof result);                \
  } while (0)

static fsimd_scheme scheme = {FSIMD_ROUND3, FSIMD_MAX_DEGREE, FSIMD_PADDED};
static uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
static uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE], message[MESSAGE_SIZE], seed[48];
static size_t size;
static fsimd_stream stream;
static fsimd_verifier verifier;
static fsimd_signer signer;
static fsimd_keygen_workspace keygen_workspace;
static fsimd_sign_workspace sign_workspace;
static fsimd_low_memory_workspace workspace;

static fsimd_status generate(void) {
  return fsimd_keygen(&scheme, public_key, sizeof public_key, secret_key, sizeof secret_key, seed,
                      sizeof seed, &keygen_workspace);
}

static fsimd_status sign(void) {
  size = sizeof signature;
  return fsimd_sign_low_memory(&scheme, secret_key, fsimd_secret_key_size(&scheme), signature,
                               &size, message, sizeof message, NULL, seed, sizeof seed, &workspace);
}

static fsimd_status sign_with_chacha(void) {
  size = sizeof signature;
  return fsimd_sign_low_memory_with(FSIMD_SAMPLER_2, &scheme, secret_key,
                                    fsimd_secret_key_size(&scheme), signature, &size, message,
                                    sizeof message, NULL, seed, sizeof seed, &workspace);
}

static fsimd_status sign_streamed(void) {
  const size_t key_size = fsimd_secret_key_size(&scheme);
  size = sizeof signature;
  fsimd_sign_low_memory_start(&stream, &scheme, secret_key, key_size, NULL, seed, sizeof seed,
                              &workspace);
  fsimd_stream_update(&stream, message, sizeof message);
  return fsimd_sign_low_memory_finish(&stream, &scheme, secret_key, key_size, signature, &size,
                                      &workspace);
}

static fsimd_status prepare(void) {
  return fsimd_signer_init(&signer, &scheme, secret_key, fsimd_secret_key_size(&scheme),
                           &sign_workspace);
}

static fsimd_status sign_prepared(fsimd_sampler sampler) {
  size = sizeof signature;
  return fsimd_sign_with(sampler, &signer, signature, &size, message, sizeof message, NULL, seed,
                         sizeof seed, &sign_workspace);
}

static fsimd_status verify(void) {
  fsimd_verifier_init(&verifier, &scheme, public_key, fsimd_public_key_size(&scheme));
  return fsimd_verify(&verifier, signature, size, message, sizeof message, NULL);
}

static fsimd_status verify_streamed(void) {
  fsimd_verifier_init(&verifier, &scheme, public_key, fsimd_public_key_size(&scheme));
  fsimd_verify_start(&stream, &verifier, signature, size, NULL);
  fsimd_stream_update(&stream, message, sizeof message);
  return fsimd_verify_finish(&stream, &verifier, signature, size);
}

/* It signs with the key that is there. */
static void measure_algorand(void) {
  static fsimd_algorand_signer algorand;
  static uint8_t out[FSIMD_ALGORAND_SIGNATURE_SIZE];
  const size_t objects = sizeof algorand + sizeof sign_workspace;
  size = sizeof out;
  MEASURE("prepare, Algorand", objects,
          fsimd_algorand_signer_init(&algorand, secret_key, fsimd_secret_key_size(&scheme),
                                     &sign_workspace));
  MEASURE("sign, Algorand", objects,
          fsimd_algorand_sign(&algorand, out, &size, message, sizeof message, &sign_workspace));
}

int main(void) {
  for (; seed[0] < KEYS; seed[0]++) MEASURE("keygen", sizeof keygen_workspace, generate());
  for (; message[0] < SIGNATURES; message[0]++) {
    MEASURE("sign", sizeof workspace, sign());
    MEASURE("verify", sizeof verifier, verify());
  }
  MEASURE("sign, streamed", sizeof workspace + sizeof stream, sign_streamed());
  MEASURE("verify, streamed", sizeof verifier + sizeof stream, verify_streamed());
  MEASURE("prepare a signer", sizeof signer + sizeof sign_workspace, prepare());
  MEASURE("sign, prepared", sizeof signer + sizeof sign_workspace, sign_prepared(FSIMD_SAMPLER_1));
  MEASURE("sign, sampler 2", sizeof workspace, sign_with_chacha());
  MEASURE("sign, prepared, sampler 2", sizeof signer + sizeof sign_workspace,
          sign_prepared(FSIMD_SAMPLER_2));

  scheme.format = FSIMD_CT;
  MEASURE("sign, CT format", sizeof workspace, sign());
  MEASURE("verify, CT format", sizeof verifier, verify());
  if (FSIMD_MAX_DEGREE == 1024) measure_algorand();

  scheme = (fsimd_scheme){FSIMD_DRAFT_2026_07, FSIMD_MAX_DEGREE, FSIMD_PADDED};
  MEASURE("keygen, FN-DSA draft", sizeof keygen_workspace, generate());
  MEASURE("sign, FN-DSA draft", sizeof workspace, sign());
  MEASURE("verify, FN-DSA draft", sizeof verifier, verify());
  return 0;
}
