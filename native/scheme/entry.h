/* A backend's version of each public function that does mathematics. dispatch/ picks one. */
#pragma once

#include "core/base.h"

#define DECLARE_ENTRY(name) __typeof__(fsimd_##name) entry_##name

DECLARE_ENTRY(keygen);
DECLARE_ENTRY(signer_init);
DECLARE_ENTRY(signer_public_key);
DECLARE_ENTRY(verifier_init);
DECLARE_ENTRY(convert_public_key);
DECLARE_ENTRY(convert_secret_key);
DECLARE_ENTRY(sign);
DECLARE_ENTRY(sign_start);
DECLARE_ENTRY(stream_update);
DECLARE_ENTRY(sign_finish);
DECLARE_ENTRY(sign_low_memory);
DECLARE_ENTRY(sign_low_memory_start);
DECLARE_ENTRY(sign_low_memory_finish);
DECLARE_ENTRY(verify);
DECLARE_ENTRY(verify_start);
DECLARE_ENTRY(verify_finish);
DECLARE_ENTRY(check_signature_encoding);
DECLARE_ENTRY(seal);
DECLARE_ENTRY(open);
