/* The processor's square root. Unless a build is optimised and waives errno, compilers call libm
 * for their own, which the library must link without. So there it names the instruction. */
#pragma once

#include "core/base.h"

INLINE double square_root(double x) {
#if defined(__NO_MATH_ERRNO__) && defined(__OPTIMIZE__)
  x = __builtin_sqrt(x);
#elif defined(__AVX__)
  __asm__("vsqrtsd %0, %0, %0" : "+x"(x));
#elif defined(__SSE2_MATH__)
  __asm__("sqrtsd %0, %0" : "+x"(x));
#elif defined(__aarch64__)
  __asm__("fsqrt %d0, %d0" : "+w"(x));
#elif defined(__arm__) && (__ARM_FP & 8)
  __asm__("vsqrt.f64 %P0, %P0" : "+w"(x));
#elif defined(__riscv) && __riscv_flen >= 64
  __asm__("fsqrt.d %0, %0" : "+f"(x));
#elif defined(__powerpc64__) && !defined(_SOFT_FLOAT)
  __asm__("fsqrt %0, %0" : "+d"(x));
#else
  x = __builtin_sqrt(x);
#endif
  return x;
}
