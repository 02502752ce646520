/* What the fuzz targets share. An input is a byte that picks the scheme, then the data. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "falcon_simd.h"

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* As in test/audit/memory-safety.test.ts, which makes the first inputs. */
static fsimd_scheme scheme_of(uint8_t choice) {
  const unsigned kind = choice / 2 % 6;
  if (kind == 5)
    return (fsimd_scheme){FSIMD_ALGORAND, 1024, choice % 2 ? FSIMD_CT : FSIMD_COMPRESSED};
  return (fsimd_scheme){kind < 3 ? FSIMD_ROUND3 : (fsimd_framing)(kind - 2),
                        choice % 2 ? 1024 : 512, kind < 3 ? (fsimd_format)kind : FSIMD_PADDED};
}

/* A copy of exactly this size, so that the sanitizer sees a read past its end. */
static inline uint8_t *exact_copy(const uint8_t *data, size_t size) {
  return memcpy(malloc(size + !size), data, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
