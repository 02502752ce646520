/* Run under Valgrind, which then reports each branch or address that depends on a secret. */
#include <stdio.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

#include "dispatch/dispatch.h"
#include "secret_calls.h"

static caller_memory caller;
static scratch_memory scratch;

/* A tie comes once in twenty signatures, so ties.c forces some. */
typedef void procedure(void);
BACKEND_TABLE(tie_forcers, procedure, force_ties);

/* The argument is how many of the schemes to run. */
int main(int count, char **args) {
  if (count != 2 || !RUNNING_ON_VALGRIND) return 2;
  for (long i = 0; i < strtol(args[1], NULL, 10) && i < SCHEME_COUNT; i++) {
    const fsimd_scheme *scheme = &audited_schemes[i];
    for (int call = 0; call < CALL_COUNT; call++) {
      VALGRIND_MAKE_MEM_DEFINED(caller.message, sizeof caller.message);
      if (scheme->format == FSIMD_CT)
        VALGRIND_MAKE_MEM_UNDEFINED(caller.message, sizeof caller.message);
      VALGRIND_MAKE_MEM_UNDEFINED(caller.seed, sizeof caller.seed);
      VALGRIND_MAKE_MEM_UNDEFINED(caller.entropy, sizeof caller.entropy);
      VALGRIND_MAKE_MEM_UNDEFINED(caller.secret_key, sizeof caller.secret_key);
      if (!make_call(call, scheme, &caller, &scratch)) return 3;
    }
  }
  tie_forcers[0]();
  puts(fsimd_backend());
  return 0;
}
