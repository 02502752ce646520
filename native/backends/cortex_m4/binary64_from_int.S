#include "backends/cortex_m4/assembly.inc"

/* Exact, so there is nothing to round. */
begin_function OWN(binary64_from_int)
  asrs r3, r0, #31
  eors r0, r3
  subs r0, r3
  clz r2, r0
  lsls r0, r2 /* the magnitude leads in bit 31, or is 0 */

  /* r1 is the exponent less the 1 that the leading bit will add, or 0 for a zero. */
  movw r1, #1023 + 31 - 1
  subs r1, r2
  and r1, r1, r0, asr #31
  orr r1, r1, r3, lsl #11
  lsls r1, #20
  add r1, r1, r0, lsr #11
  lsls r0, #21
  bx lr
end_function OWN(binary64_from_int)
