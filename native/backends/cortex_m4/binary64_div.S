/* Long division in three digits of 18 bits. Each is estimated with the divisor's reciprocal, since
 * the processor's own division takes a varying time. */
#include "backends/cortex_m4/rounding.inc"

/* r5 = 2^62 / r4 for 2^30 < r4 <= 2^31, too small by less than a part in 2^24. The tangent at 3/4 of
 * the range is within 1/9, each of Newton's steps squares that, and all of them round down. */
.macro reciprocal
  movw r5, #0x38e4
  movt r5, #0xe38e /* 8/9, rounded up */
  umull r12, lr, r4, r5
  mov r5, #0x55555555 /* 2^34 / 3, modulo 2^32 */
  sub r5, r5, lr, lsl #1
  subs r5, #2
  .rept 3
    umull r12, lr, r4, r5
    mvn lr, lr
    lsl lr, lr, #2
    umull r12, lr, r5, lr
    add r5, lr
  .endr
.endm

/* r4 is the next digit, right or 1 too small, so the remainder r1:r0 stays below twice the divisor
 * r3:r2. */
.macro next_digit
  lsrs r4, r0, #22
  orr r4, r4, r1, lsl #10
  umull r12, r4, r4, r5
  lsrs r4, #12
  umull r12, lr, r4, r2
  mla lr, r4, r3, lr
  lsls r1, #18
  orr r1, r1, r0, lsr #14
  rsbs r0, r12, r0, lsl #18
  sbc r1, r1, lr
.endm

begin_function OWN(binary64_div)
  push {r4-r8, r10, lr}
  ubfx r6, r1, #20, #11
  ubfx r5, r3, #20, #11
  /* Bit 11 of r7: an operand is not finite, the divisor is 0, or the quotient overflows. */
  adds r7, r6, #1
  adds r4, r5, #1
  orrs r7, r4
  subs r4, r5, #1
  orrs r7, r4
  usat r4, #1, r6
  subs r6, r5
  addw r6, r6, #1023
  muls r6, r4 /* a dividend of 0 underflows */
  usat r4, #12, r6
  orrs r7, r4
  sbfx r7, r7, #11, #1
  eor r4, r1, r3
  and r4, r4, #1 << 31
  orrs r7, r4

  movs r4, #1
  bfi r1, r4, #20, #12
  bfi r3, r4, #20, #12
  add r4, r4, r2, lsr #22
  add r4, r4, r3, lsl #10
  reciprocal

  /* r10:r8 gathers the quotient, with its units in bit 62. */
  next_digit
  lsl r10, r4, #12
  next_digit
  lsl r8, r4, #26
  add r10, r10, r4, lsr #6
  next_digit
  settle_last_bit
  add r4, r2
  orr r0, r0, r4, lsl #8
  adds r2, r0, r8
  adc r3, r10, #0
  pack r0, r1, r2, r3, r7, 0
  pop {r4-r8, r10, pc}
end_function OWN(binary64_div)
