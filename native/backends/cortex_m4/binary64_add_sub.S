/* One result adds the magnitudes and the other subtracts them. They share the alignment, and the
 * signs say which is the sum. */
#include "backends/cortex_m4/addition.inc"

begin_function OWN(binary64_add_sub)
  push {r0, r1, r4-r8, r10, r11, lr}
  ldrd r2, r3, [r1]
  ldrd r0, r1, [r0]
  and r10, r1, #1 << 31
  align_operands
  expose_larger

  /* The first has the sign of x, and the second has it only if x is the larger. */
  eor r11, r10, #1 << 31
  sel r11, r10, r11
  orr r10, r10, r7
  orr r11, r11, r7
  adds r2, r8, r4, lsl #10
  adc r3, r5, r0
  rsbs r4, r8, r4, lsl #10
  sbcs r5, r0
  pack r0, r1, r2, r3, r10, 0
  pack r2, r3, r4, r5, r11, 1

  asr lr, lr, #31
  uadd8 lr, lr, lr
  sel r4, r2, r0
  sel r5, r3, r1
  sel r6, r0, r2
  sel r7, r1, r3
  pop {r0, r1}
  strd r4, r5, [r0]
  strd r6, r7, [r1]
  pop {r4-r8, r10, r11, pc}
end_function OWN(binary64_add_sub)
