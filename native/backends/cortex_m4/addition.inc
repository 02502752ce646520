/* The first half of a binary64 addition. A shift by a secret count is a product with a power of two:
 * one multiply-accumulate moves bits across two registers, in constant time. */
#include "backends/cortex_m4/rounding.inc"

/* Orders x = r1:r0 and y = r3:r2 by magnitude, and aligns the smaller. Of two equal magnitudes, y
 * counts as larger if x is negative, so that opposite numbers give +0. It leaves:
 *
 *   r5:r4   the larger number          r6  its exponent
 *   r0:r8   the smaller significand, on the scale where the larger leads in bit 62, with a sticky bit
 *   r7      all ones if the larger is not finite
 *   lr      bit 31 is set if the signs differ
 *   GE      set if x is the larger */
.macro align_operands
  lsl r5, r3, #1
  lsls r4, r1, #1
  sbcs r6, r2, r0
  sbcs r6, r5, r4
  sbcs r6, r6
  uadd8 r6, r6, r6
  eor lr, r1, r3
  sel r4, r0, r2
  sel r5, r1, r3
  sel r2, r2, r0
  sel r3, r3, r1
  ubfx r6, r5, #20, #11
  ubfx r7, r3, #20, #11
  subs r0, r6, r7
  usat r0, #6, r0

  /* r3:r2 leads in bit 63, or is 0 for a zero. */
  usat r7, #1, r7
  lsls r7, #11
  orr r3, r3, #1 << 20
  umull r2, r1, r2, r7
  mla r3, r3, r7, r1

  /* r7 shifts by less than a word and r1 by more. One of them is 0. Lost bits gather in r12. */
  mov r1, #1 << 31
  lsr r7, r1, r0
  subs r0, #32
  lsrs r1, r0
  umull r12, r8, r2, r7
  bic r2, r2, r0, asr #31
  movs r0, #0
  umlal r8, r0, r3, r7
  umlal r12, r8, r3, r1
  orr r12, r12, r2
  subs r2, r12, #1
  sbc r2, r12, r2
  orr r8, r8, r2

  adds r7, r6, #1
  sbfx r7, r7, #11, #1
.endm

/* The larger significand becomes r5 : (r4 << 10). A zero gets a leading one too, and then underflows. */
.macro expose_larger
  ubfx r5, r5, #0, #20
  orr r5, r5, #1 << 20
  lsls r5, #10
  orr r5, r5, r4, lsr #22
.endm
