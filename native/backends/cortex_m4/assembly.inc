/* What each assembly file starts with. None of them uses r9, which a platform may reserve, a
 * floating-point register, which a Cortex-M4 may lack, or conditional execution. */
#include "core/symbols.h"

#if !defined(__ARM_FEATURE_DSP) || !defined(__thumb2__) || !defined(__ARMEL__)
#error "the cortex_m4 backend needs little-endian Thumb-2 with the DSP extension"
#endif

  .syntax unified
  .thumb

.macro begin_function name
  .section .text.\name, "ax", %progbits
  .balign 4
  .global \name
  .hidden \name
  .type \name, %function
  .thumb_func
\name:
.endm

.macro end_function name
  .size \name, . - \name
.endm
