/* Value barriers at the width of a register. */
#pragma once

#include "core/base.h"

/* RV64GC has no conditional move, so a compiler that recognises a selection makes it a branch. */
INLINE uint64_t barrier64(uint64_t value) {
  __asm__("" : "+r"(value));
  return value;
}

/* A table's entries are then one load each from a common base, where they are used. Constants that
 * the compiler can see take two instructions or more, and are kept across calls at a higher cost.
 */
INLINE const void *opaque_table(const void *table) {
  __asm__ volatile("" : "+r"(table));
  return table;
}
