/* The data is a public key, then a signature on the empty message. Three backends must agree,
 * and so must a batch. */
#include "dispatch/dispatch.h"
#include "input.h"

BACKEND_TABLE(inits, __typeof__(fsimd_verifier_init), entry_verifier_init);
BACKEND_TABLE(verifies, __typeof__(fsimd_verify), entry_verify);
BACKEND_TABLE(opens, __typeof__(fsimd_open), entry_open);
BACKEND_TABLE(batches, __typeof__(fsimd_verify_many), entry_verify_many);

enum { BATCH_ITEMS = 5 };

/* A group and one item more. The third has a cut signature, and the fourth another message. Both
 * lengths come from the signature's last byte. */
static void check_batch(size_t backend, const fsimd_scheme *scheme, const fsimd_verifier *verifier,
                        fsimd_status key_status, fsimd_batch_item whole) {
  static fsimd_batch_workspace workspace;
  if (whole.signature_size == 0) return;
  const size_t knob = whole.signature[whole.signature_size - 1];
  const fsimd_options options = {.any_format = scheme->framing == FSIMD_ROUND3 && knob % 2};
  fsimd_batch_item items[BATCH_ITEMS] = {whole, whole, whole, whole, whole};
  if (key_status == FSIMD_OK) items[1].verifier = verifier;
  items[2].signature_size -= min_size(knob, whole.signature_size);
  uint8_t *cut = exact_copy(whole.signature, items[2].signature_size);
  uint8_t *message = exact_copy(whole.public_key, 3 * knob);
  items[2].signature = cut;
  items[3].message = message;
  items[3].message_size = 3 * knob;
  fsimd_status verdicts[BATCH_ITEMS], first_fault = FSIMD_OK;
  const fsimd_status status =
      batches[backend](scheme, verdicts, items, BATCH_ITEMS, &options, &workspace);
  for (size_t i = 0; i < BATCH_ITEMS; i++) {
    const fsimd_batch_item *item = &items[i];
    const fsimd_status alone =
        key_status ? key_status
                   : verifies[backend](verifier, item->signature, item->signature_size,
                                       item->message, item->message_size, &options);
    REQUIRE(verdicts[i] == alone);
    if (first_fault == FSIMD_OK) first_fault = alone;
  }
  REQUIRE(status == first_fault);
  free(cut);
  free(message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  const fsimd_scheme scheme = scheme_of(data[0]);
  const size_t key_size = fsimd_public_key_size(&scheme);
  if (size <= key_size) return 0;
  uint8_t *key = exact_copy(data + 1, key_size);
  const uint8_t *signature = data + 1 + key_size, *message = NULL;
  size_t signature_size = size - 1 - key_size, message_size = 0;
  static fsimd_verifier verifiers[3];
  fsimd_status results[3][4];
  memset(verifiers, 0, sizeof verifiers);
  for (size_t i = 0; i < 3; i++) {
    results[i][0] = inits[i](&verifiers[i], &scheme, key, key_size);
    results[i][1] = verifies[i](&verifiers[i], signature, signature_size, NULL, 0, NULL);
    results[i][2] = verifies[i](&verifiers[i], signature, signature_size, NULL, 0,
                                &(fsimd_options){.any_format = true});
    results[i][3] = opens[i](&verifiers[i], &message, &message_size, signature, signature_size);
    REQUIRE(memcmp(results[i], results[0], sizeof *results) == 0);
    REQUIRE(memcmp(verifiers[i].bytes, verifiers[0].bytes, sizeof *verifiers) == 0);
  }
  /* A batch costs ten verifications, so each input takes one backend through it. */
  check_batch(data[size - 1] / 2 % 3, &scheme, verifiers, results[0][0],
              (fsimd_batch_item){NULL, key, key_size, signature, signature_size, NULL, 0});
  free(key);
  return 0;
}
