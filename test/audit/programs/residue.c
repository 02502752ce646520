/* Makes each secret call twice, with different secrets, on a stack of our own. Whatever then
 * differs in that stack or in the scratch memory came from a secret. Prints each call that leaves
 * any. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for makecontext */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "secret_calls.h"

typedef struct {
  scratch_memory scratch;
  uint8_t stack[256 * 1024];
} leftovers;

static leftovers left, first_run[CALL_COUNT];
static caller_memory caller;
static const fsimd_scheme *scheme;
static int call;

static void run_call(void) {
  if (!make_call(call, scheme, &caller, &left.scratch)) exit(3);
}

/* Every call starts from the same registers, since it saves them on the stack. */
static ucontext_t fresh, home;

static void run_on_own_stack(void) {
  static ucontext_t inside;
  memset(&left, 0, sizeof left);
  inside = fresh;
  inside.uc_stack = (stack_t){.ss_sp = left.stack, .ss_size = sizeof left.stack};
  inside.uc_link = &home;
  makecontext(&inside, run_call, 0);
  swapcontext(&home, &inside);
}

static size_t differences(const void *a, const void *b, size_t size) {
  size_t count = 0;
  for (size_t i = 0; i < size; i++) count += ((const uint8_t *)a)[i] != ((const uint8_t *)b)[i];
  return count;
}

static void run_scheme(int secret) {
  memset(caller.seed, secret, sizeof caller.seed);
  memset(caller.entropy, secret, sizeof caller.entropy);
  for (call = 0; call < CALL_COUNT; call++) {
    if (verifies(call)) continue;
    run_on_own_stack();
    if (secret == 1) first_run[call] = left;
    const size_t in_scratch =
        differences(&left.scratch, &first_run[call].scratch, sizeof left.scratch);
    const size_t in_stack = differences(left.stack, first_run[call].stack, sizeof left.stack);
    if (secret == 2 && in_scratch + in_stack > 0)
      printf("call %d: %zu bytes of scratch, %zu of stack\n", call, in_scratch, in_stack);
  }
}

int main(void) {
  getcontext(&fresh);
  for (scheme = audited_schemes; scheme < audited_schemes + SCHEME_COUNT; scheme++) {
    /* Run 0 binds symbols. */
    for (int secret = 0; secret < 3; secret++) run_scheme(secret);
  }
  puts("done");
  return 0;
}
