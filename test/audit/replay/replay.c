/* Makes each call of one scheme with a real key, and again with other secrets while declassify
 * replays the first run's values. If nothing else steers the code, a tracer sees the same twice.
 * Reads a `request`. Writes each call's count of ties as a byte, and then the backend's name. */
#include "../../parity/probe/probe.h"
#include "../programs/inputs.h"
#include "../programs/tape.h"
#include "trace.h"

/* Zeros reach the special cases of arithmetic, which random secrets all but never do. */
enum { RECORDED, RANDOM_SECRETS, ZERO_SECRETS, RUN_COUNT };

typedef struct {
  uint32_t scheme, runs;
  uint32_t traced_calls; /* a bit for each */
  uint32_t choices[CALL_COUNT];
} request;

/* Every run takes place in `live`, so that its addresses are the same. */
static caller_memory live, kept[RUN_COUNT];
static scratch_memory scratch;

static void replace(uint8_t *secret, size_t size, uint32_t run) {
  uint32_t state = (uint32_t)size;
  for (size_t i = 0; i < size; i++) {
    state = state * 1664525 + 1013904223;
    secret[i] = run == ZERO_SECRETS ? 0 : (uint8_t)(state >> 24);
  }
}

/* The signer differs too, since each run prepares its own. */
static void replace_secrets(const fsimd_scheme *scheme, uint32_t run) {
  replace(live.seed, sizeof live.seed, run);
  replace(live.entropy, sizeof live.entropy, run);
  replace(live.secret_key, sizeof live.secret_key, run);
  if (scheme->format == FSIMD_CT) replace(live.message, sizeof live.message, run);
}

static NOINLINE bool traced_call(int call, const fsimd_scheme *scheme, bool traces) {
  if (traces) trace_start();
  const volatile bool as_expected = make_call(call, scheme, &live, &scratch);
  trace_stop();
  return as_expected;
}

static bool make_runs(int call, const request *asked) {
  const fsimd_scheme *scheme = &audited_schemes[asked->scheme];
  const bool traces = asked->traced_calls >> call & 1;
  trace_forget();
  for (uint32_t run = RECORDED; run < asked->runs; run++) {
    /* Later calls need what each run makes. The exception is the key, which they replace. */
    if (run == RECORDED || traces || call != KEYGEN) {
      live = kept[run];
      choose_inputs(&live, asked->choices[call]);
      if (run != RECORDED) replace_secrets(scheme, run);
      tape_rewind(run != RECORDED);
      if (!traced_call(call, scheme, traces)) return false;
    }
    kept[run] = live;
  }
  return true;
}

int probe_serve(void) {
  request asked;
  probe_read(&asked, sizeof asked);
  if (asked.scheme >= SCHEME_COUNT || asked.runs > RUN_COUNT) return 2;
  pass_first_call(&live, &scratch);
  for (int call = 0; call < CALL_COUNT; call++) {
    if (!make_runs(call, &asked)) return 3;
    probe_write(&(uint8_t){(uint8_t)tape.ties}, 1);
  }
  for (const char *name = fsimd_backend(); *name; name++) probe_write(name, 1);
  return 0;
}
