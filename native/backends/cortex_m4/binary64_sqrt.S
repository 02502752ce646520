/* The root of m 2^54, for a significand m in [2^52, 2^54). It grows from 27 bits to 40 and then 54,
 * each time by the remainder over twice the root. Every estimate errs on the low side, and the last
 * two by less than 1.01. Remainders are small, so their low 64 bits are enough. */
#include "backends/cortex_m4/rounding.inc"

/* r8 = 2^46 / sqrt(r4) for r4 >= 2^30, too small by less than a part in 2^25. The line 2.2 - 4x/3 is
 * within 14%. Newton's steps can end above the root only by rounding, and by less than 12. */
.macro inverse_root
  mov r8, #0x55555555
  umull r2, r3, r4, r8
  mov r8, #0x8d000000
  sub r8, r8, r3
  .rept 4
    umull r2, r3, r8, r8
    umull r2, r3, r3, r4
    rsb r3, r3, #3 << 28
    lsls r3, #2
    umull r2, r3, r8, r3
    lsl r8, r3, #1
  .endr
  sub r8, r8, #12
.endm

/* r3:r2 is the square of the root r5:r4. */
.macro square_root_so_far
  umull r2, r3, r4, r4
  mul r12, r4, r5
  add r3, r3, r12, lsl #1
.endm

begin_function OWN(binary64_sqrt)
  push {r4-r8, lr}
  ubfx r6, r1, #20, #11
  usat r4, #1, r6
  /* Bit 11 of r7: the operand is not finite, or is below 0. */
  adds r7, r6, #1
  and r5, r4, r1, lsr #31
  orr r7, r7, r5, lsl #11
  sbfx r7, r7, #11, #1
  and r5, r1, #1 << 31
  orrs r7, r5

  /* An odd exponent gives a bit to the significand. A zero underflows. */
  addw r6, r6, #1023
  movs r5, #1
  bfi r1, r5, #20, #12
  ands r5, r6
  adds r5, #1
  umull r0, r2, r0, r5
  mla r1, r1, r5, r2
  lsrs r6, #1
  muls r6, r4

  lsrs r4, r0, #22
  orr r4, r4, r1, lsl #10
  inverse_root
  umull r2, r4, r4, r8
  lsrs r4, #3

  mls r2, r4, r4, r0
  umull r2, r3, r2, r8
  lsrs r3, #13
  lsrs r5, r4, #19
  adds r4, r3, r4, lsl #13
  adc r5, r5, #0

  square_root_so_far
  lsls r1, #26
  orr r1, r1, r0, lsr #6
  rsbs r2, r2, r0, lsl #26
  sbcs r1, r3
  lsrs r2, #10
  orr r2, r2, r1, lsl #22
  umull r2, r3, r2, r8
  lsrs r3, #15
  lsls r5, #14
  orr r5, r5, r4, lsr #18
  adds r4, r3, r4, lsl #14
  adc r5, r5, #0

  square_root_so_far
  lsls r1, r0, #22
  negs r0, r2
  sbcs r1, r3
  adds r2, r4, r4
  adc r3, r5, r5
  adds r2, #1
  settle_last_bit
  adds r4, r2
  adc r5, r5, #0
  orr r2, r0, r4, lsl #9
  lsls r3, r5, #9
  orr r3, r3, r4, lsr #23
  pack r0, r1, r2, r3, r7, 0
  pop {r4-r8, pc}
end_function OWN(binary64_sqrt)
