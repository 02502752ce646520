/* What the scalar and the vector acceptance test share. */
#pragma once

#include "kernels/scalar/exact_test.h"
#include "core/secret.h"

enum { EXP_TERMS = 13 };

typedef struct {
  double exp[EXP_TERMS], ln2, inverse_ln2;
} accept_constants;

INLINE accept_constants load_accept_constants(void) {
  static const accept_constants table = {{EXP_COEFFICIENTS}, LN2, INVERSE_LN2};
  const accept_constants *from = hide_address(&table);
  /* Field by field, since a copy of the whole would go through the stack. */
  accept_constants loaded = {.ln2 = from->ln2, .inverse_ln2 = from->inverse_ln2};
  UNROLL for (size_t j = 0; j < EXP_TERMS; j++) loaded.exp[j] = from->exp[j];
  return loaded;
}

/* The instruction names its own rounding mode. C's floor comes with a branch on the value. */
INLINE int64_t floor_to_int(double x) {
  int64_t result;
  __asm__("fcvt.l.d %0, %1, rdn" : "=r"(result) : "f"(x));
  return result;
}

/* The bits of gamma 2^PREFIX_BITS. */
INLINE uint64_t unshifted_scale(tree_leaf leaf) {
  return fp_bits(leaf.gamma) + ((uint64_t)PREFIX_BITS << 52);
}
