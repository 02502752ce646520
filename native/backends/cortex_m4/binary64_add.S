#include "backends/cortex_m4/addition.inc"

begin_function OWN(binary64_add)
  push {r4-r8, lr}
  align_operands
  and r1, r5, #1 << 31
  orrs r7, r1
  expose_larger
  /* If the signs differ, the complement and a carry negate the smaller. */
  eor r2, r8, lr, asr #31
  eor r3, r0, lr, asr #31
  cmn lr, lr
  adcs r2, r2, r4, lsl #10
  adcs r3, r5
  pack r0, r1, r2, r3, r7, 1
  pop {r4-r8, pc}
end_function OWN(binary64_add)
