/* The jobs that the benchmark times in C, natively and in WebAssembly. */
#pragma once

#include "falcon_simd.h"

/* bench/programs.ts has the same list. */
typedef enum {
  JOB_KEYGEN,
  JOB_SIGN,
  JOB_SIGN_PREPARED,
  JOB_VERIFY,
  JOB_VERIFY_PREPARED,
  JOB_SIGN_2, /* with sampler 2, where the two above have sampler 1 */
  JOB_SIGN_PREPARED_2,
  JOB_VERIFY_LOOP, /* 256 signatures under as many keys */
  JOB_VERIFY_MANY,
  JOB_HASH_MEGABYTE,
  JOB_KECCAK,
  JOB_KECCAK_X4,
  JOB_BASE_SAMPLER,        /* one block of 48 candidates */
  JOB_BASE_SAMPLER_SOURCE, /* the same, with the Keccak that feeds it */
} job;

/* The platform supplies this. */
void bench_random(uint8_t *bytes, size_t size);

/* Both return 0 on success. */
int bench_select(fsimd_framing framing, unsigned degree);
int bench_run(job which, unsigned count);
