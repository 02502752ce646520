/* The last step of every floating-point operation but the product. */
#include "backends/cortex_m4/assembly.inc"

/* Normalises and rounds high:low, whose bit 62 has the exponent r6, and ORs `head` into the top
 * word. Only a result that `cancels` may have a high word of 0. Overwrites its input and r12. */
.macro pack out_low, out_high, low, high, head, cancels
  clz r12, \high
  .if \cancels
    sbfx r12, r12, #5, #1
    umlal \low, \high, \low, r12 /* low (2^32 - 1) + low moves it up a word */
    add \out_high, r6, r12, lsl #5
    clz r12, \high
    sub \out_high, \out_high, r12
  .else
    sub \out_high, r6, r12
  .endif

  /* The factor is 0 after an underflow. */
  mvns \out_low, \out_high
  lsrs \out_low, #31
  lsl r12, \out_low, r12
  umull \low, \out_low, \low, r12
  mla \high, \high, r12, \out_low
  and \out_high, \out_high, \high, asr #31
  lsls \out_high, #20

  /* The dropped bits, plus just under a half, plus the last kept bit, carry exactly when rounding to
   * even goes up. The leading one adds 1 to the exponent. */
  lsrs \out_low, \low, #11
  lsl r12, \low, #21
  lsrs \low, \low, #12
  sbcs r12, r12, #1 << 31
  adcs \out_low, \out_low, \high, lsl #21
  adc \out_high, \out_high, \high, lsr #11
  orr \out_high, \out_high, \head
.endm

/* The end of a division or a root, whose estimate is right or 1 too small. r1:r0 is the remainder,
 * and r3:r2 is what one more would take from it. Leaves the correction, 0 or 1, in r2, and in r0 the
 * sticky bit. */
.macro settle_last_bit
  subs r2, r0, r2
  sbcs r3, r1, r3
  orr r3, r3, r2
  mov r2, #0
  adc r2, r2, #0
  orrs r0, r1
  clz r0, r0
  clz r3, r3
  orrs r0, r3
  lsrs r0, #5
  eor r0, r0, #1
.endm
