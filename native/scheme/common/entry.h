/* A backend's version of each public function that does mathematics. dispatch/ picks one. */
#pragma once

#include "core/base.h"

#define entry_keygen OWN(entry_keygen)
#define entry_signer_init OWN(entry_signer_init)
#define entry_signer_public_key OWN(entry_signer_public_key)
#define entry_verifier_init OWN(entry_verifier_init)
#define entry_convert_public_key OWN(entry_convert_public_key)
#define entry_convert_secret_key OWN(entry_convert_secret_key)
#define entry_sign OWN(entry_sign)
#define entry_sign_start OWN(entry_sign_start)
#define entry_stream_update OWN(entry_stream_update)
#define entry_sign_finish OWN(entry_sign_finish)
#define entry_sign_low_memory OWN(entry_sign_low_memory)
#define entry_sign_low_memory_start OWN(entry_sign_low_memory_start)
#define entry_sign_low_memory_finish OWN(entry_sign_low_memory_finish)
#define entry_verify OWN(entry_verify)
#define entry_verify_start OWN(entry_verify_start)
#define entry_verify_finish OWN(entry_verify_finish)
#define entry_check_signature_encoding OWN(entry_check_signature_encoding)
#define entry_seal OWN(entry_seal)
#define entry_open OWN(entry_open)
#define entry_verify_many OWN(entry_verify_many)
#define entry_algorand_to_ct OWN(entry_algorand_to_ct)
#define entry_algorand_signer_init OWN(entry_algorand_signer_init)
#define entry_algorand_public_key OWN(entry_algorand_public_key)
#define entry_algorand_sign OWN(entry_algorand_sign)
#define entry_algorand_sign_start OWN(entry_algorand_sign_start)
#define entry_algorand_sign_update OWN(entry_algorand_sign_update)
#define entry_algorand_sign_finish OWN(entry_algorand_sign_finish)

__typeof__(fsimd_keygen) entry_keygen;
__typeof__(fsimd_signer_init) entry_signer_init;
__typeof__(fsimd_signer_public_key) entry_signer_public_key;
__typeof__(fsimd_verifier_init) entry_verifier_init;
__typeof__(fsimd_convert_public_key) entry_convert_public_key;
__typeof__(fsimd_convert_secret_key) entry_convert_secret_key;
__typeof__(fsimd_sign_with) entry_sign;
__typeof__(fsimd_sign_start_with) entry_sign_start;
__typeof__(fsimd_stream_update) entry_stream_update;
__typeof__(fsimd_sign_finish) entry_sign_finish;
__typeof__(fsimd_sign_low_memory_with) entry_sign_low_memory;
__typeof__(fsimd_sign_low_memory_start_with) entry_sign_low_memory_start;
__typeof__(fsimd_sign_low_memory_finish) entry_sign_low_memory_finish;
__typeof__(fsimd_verify) entry_verify;
__typeof__(fsimd_verify_start) entry_verify_start;
__typeof__(fsimd_verify_finish) entry_verify_finish;
__typeof__(fsimd_check_signature_encoding) entry_check_signature_encoding;
__typeof__(fsimd_seal_with) entry_seal;
__typeof__(fsimd_open) entry_open;
__typeof__(fsimd_verify_many) entry_verify_many;
__typeof__(fsimd_algorand_to_ct) entry_algorand_to_ct;
__typeof__(fsimd_algorand_signer_init) entry_algorand_signer_init;
__typeof__(fsimd_algorand_public_key) entry_algorand_public_key;
__typeof__(fsimd_algorand_sign) entry_algorand_sign;
__typeof__(fsimd_algorand_sign_start) entry_algorand_sign_start;
__typeof__(fsimd_algorand_sign_update) entry_algorand_sign_update;
__typeof__(fsimd_algorand_sign_finish) entry_algorand_sign_finish;
