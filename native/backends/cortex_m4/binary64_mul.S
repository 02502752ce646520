#include "backends/cortex_m4/assembly.inc"

begin_function OWN(binary64_mul)
  push {r4-r8, lr}
  eor lr, r1, r3
  ubfx r4, r1, #20, #11
  ubfx r5, r3, #20, #11
  mul r7, r4, r5 /* 0 if a factor is */
  adds r4, #1
  adds r5, #1
  orr r6, r4, r5 /* bit 11: a factor is not finite */
  add r4, r5

  /* r8:r2:r5:r12 is the product of the significands, and leads in bit 104 + r3. */
  movs r5, #1
  bfi r1, r5, #20, #12
  bfi r3, r5, #20, #12
  umull r12, r5, r0, r2
  umull r2, r8, r1, r2
  umaal r5, r2, r0, r3
  umaal r2, r8, r1, r3
  lsr r3, r8, #9

  /* r4 is the exponent less the 1 that the leading bit will add. r3 is the power of two that moves
   * the kept bits into the top two words. Both are 0 for a zero or after an underflow. */
  add r4, r3
  subw r4, r4, #1026
  bic r7, r7, r4, asr #31
  usat r7, #1, r7
  muls r4, r7
  lsls r7, #12
  lsr r3, r7, r3
  adds r7, r4, #2
  orrs r6, r7

  and lr, lr, #1 << 31
  orr lr, lr, r4, lsl #20
  mla r1, r8, r3, lr
  umull r5, r0, r5, r3
  umlal r0, r1, r2, r3

  /* r5 has the first dropped bits. Exactly a half goes up if there are more, or if r0 is odd. */
  orr r12, r12, r0, lsl #31
  cmp r12, #1
  sbcs r5, r5, #1 << 31
  adcs r0, r0, #0
  adc r1, r1, #0
  sbfx r6, r6, #11, #1
  orrs r1, r6
  pop {r4-r8, pc}
end_function OWN(binary64_mul)
