/* Finds inputs that bring each signing call to a tie. All builds give the same bytes, so they tie
 * in all. Prints a line of JSON for each scheme, which test/audit/plans.ts describes. */
#include <stdio.h>
#include <stdlib.h>

#include "inputs.h"
#include "tape.h"

/* Enough for a tie that comes once in 200 signatures, but for a chance of 2^-28. */
enum { MOST_TRIES = 4000 };

static caller_memory caller;
static scratch_memory scratch;

/* A call that does not sign keeps the choice, since it may verify what the call before it made. */
static uint32_t call_until_tie(int call, const fsimd_scheme *scheme, uint32_t choice) {
  const bool signs = makes_signature(call, scheme);
  for (int tried = 0; tried < MOST_TRIES; tried++) {
    choice += signs;
    choose_inputs(&caller, choice);
    tape_rewind(false);
    if (!make_call(call, scheme, &caller, &scratch)) exit(3);
    if (!signs || tape.ties > 0) return choice;
  }
  exit(4);
}

int main(void) {
  pass_first_call(&caller, &scratch);
  for (const fsimd_scheme *scheme = audited_schemes; scheme < audited_schemes + SCHEME_COUNT;
       scheme++) {
    printf("{\"framing\":%d,\"degree\":%u,\"format\":%d,\"keySize\":%zu,\"calls\":[",
           scheme->framing, scheme->degree, scheme->format, fsimd_secret_key_size(scheme));
    uint32_t choice = 0;
    for (int call = 0; call < CALL_COUNT; call++) {
      choice = call_until_tie(call, scheme, choice);
      printf("%s{\"choice\":%u,\"ties\":%u", call > 0 ? "," : "", choice, tape.ties);
      if (makes_signature(call, scheme)) {
        printf(",\"sampler\":%d,\"size\":%zu,\"mark\":%u", sampler_for(call, scheme),
               caller.output_size, signature_mark(&caller));
      }
      printf("}");
    }
    puts("]}");
  }
  return 0;
}
