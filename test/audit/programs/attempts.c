/* Shows what each attempt of a signature would give its tree walk. The walk here fails them all.
 * Takes framing, degree, format, a message and the sampler; the seed and the entropy are zeros.
 * Prints the secret key, then for each attempt the nonce, the start of the point, and the sampler's
 * seed. */
#include "scheme/sign/attempts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scheme/sign/signer.h"

static signing_stream stream;
static int16_t point[MAX_N], scratch[2 * MAX_N];
static int32_t z[2 * MAX_N];

static void print_hex(const void *bytes, size_t size, char end) {
  for (size_t i = 0; i < size; i++) printf("%02x", ((const uint8_t *)bytes)[i]);
  putchar(end);
}

static fsimd_status show_inputs(void *context, sampler *source) {
  (void)context;
  print_hex(stream.message.nonce, NONCE_SIZE, ' ');
  print_hex(point, 64, ' ');
  print_hex(source->queues[0].tie_stream, SAMPLER_SEED_SIZE, '\n');
  return FSIMD_OK;
}

static unsigned number(const char *text) { return (unsigned)strtoul(text, NULL, 10); }

int main(int count, char **args) {
  static fsimd_keygen_workspace keygen;
  static signing_key key;
  static basis secret;
  static sampler source;
  static uint8_t zeros[32], encoded[FSIMD_MAX_SECRET_KEY_SIZE], output[FSIMD_MAX_PUBLIC_KEY_SIZE];
  if (count != 6) return 2;
  const fsimd_scheme scheme = {(fsimd_framing)number(args[1]), number(args[2]),
                               (fsimd_format)number(args[3])};
  /* One round-3 key serves BUFF too: the worst case. */
  const fsimd_scheme maker = {scheme.framing == FSIMD_BUFF ? FSIMD_ROUND3 : scheme.framing,
                              scheme.degree, FSIMD_PADDED};
  const size_t key_size = fsimd_secret_key_size(&scheme);
  if (fsimd_keygen(&maker, output, sizeof output, encoded, key_size, zeros, sizeof zeros,
                   &keygen) ||
      secret_key_load(&key, &secret, &scheme, encoded, key_size) ||
      signing_start(&stream, &key, (fsimd_sampler)number(args[5]), NULL, zeros, sizeof zeros) ||
      message_update(&stream.message, (const uint8_t *)args[4], strlen(args[4]))) {
    return 3;
  }
  print_hex(encoded, key_size, '\n');
  size_t size = sizeof output;
  const attempt_plan plan = {show_inputs, NULL, &source, point, z, scratch};
  return signing_finish(&stream, &key, &plan, output, &size) != FSIMD_ERROR_GAVE_UP;
}
