/* The self-test: known answers on a user's own compiler and processor. */
#pragma once

#include "selftest/digest.h"

/* A test of one backend's kernel. It adds what the kernel gives to a digest. */
typedef struct {
  const char *name;
  void (*run)(digest *sum);
  const char *answer;
} subroutine;

enum { SUBROUTINES = 13 };
typedef const subroutine subroutine_list[SUBROUTINES];

/* The public functions, or one backend's own versions of them. */
#define EACH_CALL(X)                            \
  X(keygen, keygen)                             \
  X(signer_init, signer_init)                   \
  X(sign, sign_with)                            \
  X(sign_low_memory, sign_low_memory_with)      \
  X(verifier_init, verifier_init)               \
  X(verify, verify)                             \
  X(verify_many, verify_many)                   \
  X(algorand_signer_init, algorand_signer_init) \
  X(algorand_sign, algorand_sign)

#define CALL_MEMBER(entry, public) __typeof__(fsimd_##public) *entry;
typedef struct {
  EACH_CALL(CALL_MEMBER)
} calls;

/* Each counts one check, and reports it if it fails. */
void expect(bool holds, const char *name, const char *fault);
void expect_digest(digest *sum, const char *answer, const char *name);
/* Says whether the call succeeded. */
bool expect_success(fsimd_status status, const char *name);

void test_calls(const calls *library);
void print_timings(const calls *library);
