/* For FSIMD_DECLASSIFY_HEADER: Valgrind takes a declassified value as defined. */
#pragma once

#include <valgrind/memcheck.h>

#include "core/base.h"

INLINE uint32_t declassify(uint32_t value, const char *reason) {
  (void)reason;
  VALGRIND_MAKE_MEM_DEFINED(&value, sizeof value);
  return value;
}

INLINE void declassify_bytes(const void *memory, size_t size, const char *reason) {
  (void)reason;
  VALGRIND_MAKE_MEM_DEFINED(memory, size);
}
