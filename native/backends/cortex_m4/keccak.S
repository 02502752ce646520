/* Keccak-f[1600] with interleaved bits. A lane is held as its even bits and its odd bits, so that a
 * 64-bit rotation is two 32-bit ones, which the barrel shifter does for free.
 *
 * Outside row 0 even those are put off: a word is stored without the rotation that rho owes it, and
 * each reader applies that. The debt depends only on the word's place, so one round is the whole
 * loop. Rounds go back and forth between the caller's state and a copy on the stack. */
#include "backends/cortex_m4/assembly.inc"

  .set .Lodd_theta, 200     /* five words, after the copy */
  .set .Lboth_states, 220   /* the sum of the two addresses */
  .set .Lnext_constant, 224
  .set .Lframe, 232

/* Along the cycle of pi, rho's offsets are the triangular numbers. .LrhoN is the rotation of the
 * lane that leaves place N, and .LarrivalN that of the lane that comes there. */
  .set .Lrho0, 0
  .set .Larrival0, 0
  .set .Lstep, 0
.irp lane, 1, 10, 7, 11, 17, 18, 3, 5, 16, 8, 21, 24, 4, 15, 23, 19, 13, 12, 2, 20, 14, 22, 9, 6
  .set .Larrival\lane, (.Lstep * (.Lstep + 1) / 2) & 63
  .set .Lstep, .Lstep + 1
  .set .Lrho\lane, (.Lstep * (.Lstep + 1) / 2) & 63
.endr

/* Sets .Lowed to the left rotation that a stored word lacks. */
.macro owed lane, half
  .if \lane < 5
    .set .Lowed, 0
  .else
    .set .Lowed, ((.Larrival\lane + 1 - \half) / 2) & 31
  .endif
.endm

/* out = a `op` (b rotated left) */
.macro rotated op, out, a, b, left
  .if ((\left) & 31) == 0
    \op \out, \a, \b
  .else
    \op \out, \a, \b, ror #(32 - ((\left) & 31))
  .endif
.endm

.macro column_parity even, odd, first, rest:vararg
  ldrd \even, \odd, [r0, #8 * \first]
  .irp lane, \rest
    ldrd r1, r7, [r0, #8 * \lane]
    owed \lane, 0
    rotated eor, \even, \even, r1, .Lowed
    owed \lane, 1
    rotated eor, \odd, \odd, r7, .Lowed
  .endr
.endm

/* Leaves the even halves of theta's five lanes in registers and the odd halves on the stack. */
.macro theta
  column_parity r8, r2, 0, 5, 10, 15, 20
  column_parity r10, r3, 1, 6, 11, 16, 21
  column_parity r11, r4, 2, 7, 12, 17, 22
  column_parity r12, r5, 3, 8, 13, 18, 23
  column_parity lr, r6, 4, 9, 14, 19, 24
  eor r1, r6, r10
  eor r7, r2, r11
  strd r1, r7, [sp, #.Lodd_theta]
  eor r1, r3, r12
  eor r7, r4, lr
  strd r1, r7, [sp, #.Lodd_theta + 8]
  eor r1, r5, r8
  str r1, [sp, #.Lodd_theta + 16]
  rotated eor, lr, lr, r3, 1
  rotated eor, r8, r8, r4, 1
  rotated eor, r10, r10, r5, 1
  rotated eor, r11, r11, r6, 1
  rotated eor, r12, r12, r2, 1
.endm

/* Loads the word of `lane` that rho turns into `half`, and adds theta. An odd offset exchanges the
 * halves. Sets .LturnX to the rotation that is then due. */
.macro fetch out, x, lane, half, even_theta
  .set .Lturn\x, (.Lrho\lane + 1 - \half) / 2
  .set .Lfrom, (.Lrho\lane + \half) & 1
  owed \lane, .Lfrom
  ldr \out, [r0, #8 * \lane + 4 * .Lfrom]
  .if .Lfrom == 0
    rotated eor, \out, \even_theta, \out, .Lowed
  .else
    ldr r7, [sp, #.Lodd_theta + 4 * (\lane % 5)]
    rotated eor, \out, r7, \out, .Lowed
  .endif
.endm

.macro chi y, half, x0, x1, x2, word0, word1, word2
  rotated bic, r7, \word2, \word1, (.Lturn\x1-.Lturn\x2)
  rotated eor, r7, \word0, r7, (.Lturn\x2-.Lturn\x0)
  .if (\y == 0) && (\x0 != 0)
    ror r7, r7, #32 - .Lturn\x0
  .endif
  str r7, [r1, #8 * (5 * \y + \x0) + 4 * \half]
.endm

/* Row y of the output, from five input lanes, each with the register of its column's theta. */
.macro row y, lane0, theta0, lane1, theta1, lane2, theta2, lane3, theta3, lane4, theta4
  .irp half, 0, 1
    fetch r2, 0, \lane0, \half, \theta0
    fetch r3, 1, \lane1, \half, \theta1
    fetch r4, 2, \lane2, \half, \theta2
    fetch r5, 3, \lane3, \half, \theta3
    fetch r6, 4, \lane4, \half, \theta4
    chi \y, \half, 0, 1, 2, r2, r3, r4
    chi \y, \half, 1, 2, 3, r3, r4, r5
    chi \y, \half, 2, 3, 4, r4, r5, r6
    chi \y, \half, 3, 4, 0, r5, r6, r2
    chi \y, \half, 4, 0, 1, r6, r2, r3
  .endr
.endm

/* Exchanges the bits of r3 under `mask` with those of r2 that lie `distance` higher. Five such
 * steps, from 16 down to 1, sort a lane into its even and odd bits. */
.macro exchange distance, mask
  eor r4, r3, r2, lsr #\distance
  and r4, r4, #\mask
  eors r3, r4
  eor r2, r2, r4, lsl #\distance
.endm

begin_function OWN(keccak_permute)
  push {r4-r8, r10, r11, lr}
  sub sp, #.Lframe

  adr r1, .Ldebts
  add r6, r0, #200
1:
  ldrd r4, r5, [r0]
  pkhbt r2, r4, r5, lsl #16
  pkhtb r3, r5, r4, asr #16
  exchange 8, 0x00ff00ff
  exchange 4, 0x0f0f0f0f
  exchange 2, 0x33333333
  exchange 1, 0x55555555
  ldrb r4, [r1], #1
  ldrb r5, [r1], #1
  rors r2, r4
  rors r3, r5
  strd r2, r3, [r0], #8
  cmp r0, r6
  bne 1b
  subs r0, #200

  add r1, sp, r0
  adr r2, .Lround_constants
  strd r1, r2, [sp, #.Lboth_states]
2:
  theta
  ldr r1, [sp, #.Lboth_states]
  subs r1, r0
  row 0, 0, lr, 6, r8, 12, r10, 18, r11, 24, r12
  row 1, 3, r11, 9, r12, 10, lr, 16, r8, 22, r10
  row 2, 1, r8, 7, r10, 13, r11, 19, r12, 20, lr
  row 3, 4, r12, 5, lr, 11, r8, 17, r10, 23, r11
  row 4, 2, r10, 8, r11, 14, r12, 15, lr, 21, r8
  mov r0, r1
  ldr r6, [sp, #.Lnext_constant]
  ldrd r2, r3, [r0]
  ldm r6!, {r4, r5}
  eors r2, r4
  eors r3, r5
  strd r2, r3, [r0]
  str r6, [sp, #.Lnext_constant]
  adr r1, .Ldebts
  cmp r6, r1
  bne 2b

  add r6, r0, #200
3:
  ldrd r2, r3, [r0]
  ldrb r4, [r1], #1
  ldrb r5, [r1], #1
  negs r4, r4
  negs r5, r5
  rors r2, r4
  rors r3, r5
  exchange 1, 0x55555555
  exchange 2, 0x33333333
  exchange 4, 0x0f0f0f0f
  exchange 8, 0x00ff00ff
  pkhbt r4, r2, r3, lsl #16
  pkhtb r5, r3, r2, asr #16
  strd r4, r5, [r0], #8
  cmp r0, r6
  bne 3b

  add sp, #.Lframe
  pop {r4-r8, r10, r11, pc}

/* From the specification's shift register. Its output j goes to bit 2^j - 1, which is even only for
 * j = 0. */
  .balign 4
.Lround_constants:
  .set .Lregister, 1
.rept 24
  .word .Lregister & 1
  .set .Lodd, 0
  .irp bit, 0, 1, 3, 7, 15, 31
    .set .Lregister, (.Lregister << 1) ^ ((.Lregister >> 7) * 0x171)
    .set .Lodd, .Lodd | ((.Lregister & 1) << \bit)
  .endr
  .word .Lodd
  .set .Lregister, (.Lregister << 1) ^ ((.Lregister >> 7) * 0x171)
.endr

.Ldebts:
.irp lane, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24
  .irp half, 0, 1
    owed \lane, \half
    .byte .Lowed
  .endr
.endr
end_function OWN(keccak_permute)
