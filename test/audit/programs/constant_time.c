/* Run under Valgrind, which then reports each branch or address that depends on a secret. The
 * arguments are a scheme's number and each call's choice of inputs. Prints the mark of each
 * signature, and then the backend's name. */
#include <stdio.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

#include "inputs.h"

static caller_memory caller;
static scratch_memory scratch;

#define HIDE(secret) VALGRIND_MAKE_MEM_UNDEFINED(secret, sizeof secret)

int main(int count, char **args) {
  if (count != 2 + CALL_COUNT || !RUNNING_ON_VALGRIND) return 2;
  const fsimd_scheme *scheme = &audited_schemes[strtoul(args[1], NULL, 10) % SCHEME_COUNT];
  for (int call = 0; call < CALL_COUNT; call++) {
    choose_inputs(&caller, (uint32_t)strtoul(args[2 + call], NULL, 10));
    if (scheme->format == FSIMD_CT) HIDE(caller.message);
    HIDE(caller.seed);
    HIDE(caller.entropy);
    HIDE(caller.secret_key);
    if (!make_call(call, scheme, &caller, &scratch)) return 3;
    if (makes_signature(call, scheme)) printf("%u\n", signature_mark(&caller));
  }
  puts(fsimd_backend());
  return 0;
}
