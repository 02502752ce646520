/* The inputs of an audited call. They depend on one number, which find_ties.c chooses.
 * test/audit/webassembly/script.ts makes the same. */
#pragma once

#include "core/bytes.h"
#include "secret_calls.h"

/* The message varies too, so that a signer which takes no entropy can be brought to a tie. */
static void choose_inputs(caller_memory *caller, uint32_t choice) {
  zero_bytes(caller->seed, sizeof caller->seed);
  zero_bytes(caller->entropy, sizeof caller->entropy);
  zero_bytes(caller->message, sizeof caller->message);
  store_le64(caller->entropy, choice);
  store_le64(caller->message, choice);
}

/* Four bytes that lie in s2, in every format. An audit that gets the same has met the same ties. */
static inline uint32_t signature_mark(const caller_memory *caller) {
  return load_le32(caller->output + 200);
}
