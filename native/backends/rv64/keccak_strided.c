/* Keccak-f[1600] with all 25 lanes in registers. That leaves t0, t1 and t2, since gp and tp belong
 * to the system. Compilers spill here: with the best C found, clang 19 takes 6,070 instructions, or
 * 4,330 with Zbb, and gcc 12 more. This takes 5,050 and 3,480.
 *
 * It is not a .S file because build systems give those other flags, and so another -march. */
#include "backends/rv64/keccak_strided.h"

/* clang-format off */
#define L0 "a3"
#define L1 "a4"
#define L2 "a5"
#define L3 "a6"
#define L4 "a7"
#define L5 "t3"
#define L6 "t4"
#define L7 "t5"
#define L8 "t6"
#define L9 "a0"
#define L10 "a1"
#define L11 "a2"
#define L12 "ra"
#define L13 "s0"
#define L14 "s1"
#define L15 "s2"
#define L16 "s3"
#define L17 "s4"
#define L18 "s5"
#define L19 "s6"
#define L20 "s7"
#define L21 "s8"
#define L22 "s9"
#define L23 "s10"
#define L24 "s11"

#define COLUMN0 L0 "," L5 "," L10 "," L15 "," L20
#define COLUMN1 L1 "," L6 "," L11 "," L16 "," L21
#define COLUMN2 L2 "," L7 "," L12 "," L17 "," L22
#define COLUMN3 L3 "," L8 "," L13 "," L18 "," L23
#define COLUMN4 L4 "," L9 "," L14 "," L19 "," L24
#define SAVED_REGISTERS "ra,s0,s1,s2,s3,s4,s5,s6,s7,s8,s9,s10,s11"

/* The stack frame. The saved registers fill the rest. */
#define AT_LANES "0(sp)"
#define AT_STRIDE "8(sp)"
#define AT_CONSTANT "16(sp)"
#define AT_LAST_CONSTANT "24(sp)"
#define AT_PARITY0 "32(sp)"
#define AT_PARITY1 "40(sp)"
#define FIRST_SAVED "48"
#define FRAME_SIZE "160"

#define OP(name, to, a, b) name " " to "," a "," b "\n"
#define XOR(to, other) OP("xor", to, to, other)
#define NOT(to, from) "not " to "," from "\n"
#define LOAD(to, address) "ld " to "," address "\n"
#define STORE(from, address) "sd " from "," address "\n"
#define FOR_EACH(registers, body) ".irp each," registers "\n" body ".endr\n"
#define EACH "\\each"

/* ROTATE turns left. Only without Zbb does it need `spare`, whose value PARK then has to save. */
#ifdef __riscv_zbb
#define ROTATE(to, from, bits, spare) OP("rori", to, from, "64-" #bits)
#define PARK(instruction)
#else
#define ROTATE(to, from, bits, spare) \
  OP("slli", spare, from, #bits) OP("srli", to, from, "64-" #bits) OP("or", to, to, spare)
#define PARK(instruction) instruction
#endif

#define PARITY(to, a, b, c, d, e) OP("xor", to, a, b) XOR(to, c) XOR(to, d) XOR(to, e)
#define APPLY(column, effect) FOR_EACH(column, XOR(EACH, effect))

/* Column x takes D[x] = C[x - 1] ^ rotate(C[x + 1]), once its own parity C[x] is known. In this
 * order, each D but the first replaces a parity that nothing else needs. */
#define THETA                                                                       \
  PARITY("t1", L1, L6, L11, L16, L21) STORE("t1", AT_PARITY1)                       \
  PARITY("t0", L4, L9, L14, L19, L24)                                               \
  ROTATE("t1", "t1", 1, "t2") XOR("t1", "t0")                         /* t1 = D0 */ \
  PARITY("t2", L0, L5, L10, L15, L20) PARK(STORE("t2", AT_PARITY0))                 \
  APPLY(COLUMN0, "t1")                                                              \
  PARITY("t1", L2, L7, L12, L17, L22)                                               \
  ROTATE("t0", "t0", 1, "t2") XOR("t0", "t1")                         /* t0 = D3 */ \
  ROTATE("t1", "t1", 1, "t2") PARK(LOAD("t2", AT_PARITY0))                          \
  XOR("t1", "t2")                                                     /* t1 = D1 */ \
  APPLY(COLUMN1, "t1")                                                              \
  PARITY("t1", L3, L8, L13, L18, L23)                                               \
  APPLY(COLUMN3, "t0")                                                              \
  ROTATE("t2", "t2", 1, "t0") XOR("t2", "t1")                         /* t2 = D4 */ \
  ROTATE("t1", "t1", 1, "t0") LOAD("t0", AT_PARITY1)                                \
  APPLY(COLUMN4, "t2")                                                              \
  XOR("t1", "t0")                                                     /* t1 = D2 */ \
  APPLY(COLUMN2, "t1")

/* pi is one cycle through 24 lanes. Walked backwards, each rotation fills the register just read. */
#define MOVE(to, from, bits) ROTATE(to, from, bits, "t1")
#define RHO_PI                                                                   \
  MOVE("t0", L1, 1)  MOVE(L1, L6, 44)   MOVE(L6, L9, 20)   MOVE(L9, L22, 61)     \
  MOVE(L22, L14, 39) MOVE(L14, L20, 18) MOVE(L20, L2, 62)  MOVE(L2, L12, 43)     \
  MOVE(L12, L13, 25) MOVE(L13, L19, 8)  MOVE(L19, L23, 56) MOVE(L23, L15, 41)    \
  MOVE(L15, L4, 27)  MOVE(L4, L24, 14)  MOVE(L24, L21, 2)  MOVE(L21, L8, 55)     \
  MOVE(L8, L16, 45)  MOVE(L16, L5, 36)  MOVE(L5, L3, 28)   MOVE(L3, L18, 21)     \
  MOVE(L18, L17, 15) MOVE(L17, L11, 10) MOVE(L11, L7, 6)   MOVE(L7, L10, 3)      \
  "mv " L10 ",t0\n"

/* One row in place: lane x takes mix_x of the two lanes after it. The last two mixes come first,
 * while their inputs last. */
#define CHI_ROW(a, b, c, d, e, mix_a, mix_b, mix_c, mix_d, mix_e) \
  mix_e("t2", a, b) mix_d("t1", e, a)                             \
  mix_a("t0", b, c) XOR(a, "t0")                                  \
  mix_b("t0", c, d) XOR(b, "t0")                                  \
  mix_c("t0", d, e) XOR(d, "t1") XOR(e, "t2") XOR(c, "t0")

#ifdef __riscv_zbb
#define NOT_AND(to, a, b) OP("andn", to, b, a)
#define PLAIN_ROW(a, b, c, d, e) CHI_ROW(a, b, c, d, e, NOT_AND, NOT_AND, NOT_AND, NOT_AND, NOT_AND)
#define CHI                                                       \
  PLAIN_ROW(L0, L1, L2, L3, L4) PLAIN_ROW(L5, L6, L7, L8, L9)     \
  PLAIN_ROW(L10, L11, L12, L13, L14) PLAIN_ROW(L15, L16, L17, L18, L19) \
  PLAIN_ROW(L20, L21, L22, L23, L24)
#define NEGATE_LANES
#else
#define AND(to, a, b) OP("and", to, a, b)
#define OR(to, a, b) OP("or", to, a, b)
#define NOT_OR(to, a, b) NOT(to, a) OR(to, to, b)
#define OR_NOT(to, a, b) NOT_OR(to, b, a)
/* These two leave their first input negated, as its own output needs it. */
#define FLIP_AND(to, a, b) NOT(a, a) AND(to, a, b)
#define FLIP_OR(to, a, b) NOT(a, a) OR(to, a, b)
#define CHI                                                          \
  CHI_ROW(L0,  L1,  L2,  L3,  L4,  OR,       NOT_OR, AND,      OR,  AND) \
  CHI_ROW(L5,  L6,  L7,  L8,  L9,  OR,       AND,    OR_NOT,   OR,  AND) \
  CHI_ROW(L10, L11, L12, L13, L14, OR,       AND,    FLIP_AND, OR,  AND) \
  CHI_ROW(L15, L16, L17, L18, L19, AND,      OR,     FLIP_OR,  AND, OR)  \
  CHI_ROW(L20, L21, L22, L23, L24, FLIP_AND, OR,     AND,      OR,  AND)
#define NEGATE_LANE(index) NOT(L##index, L##index)
#define NEGATE_LANES KECCAK_NEGATED_LANES(NEGATE_LANE)
#endif

/* Loads or stores registers from t0 on, in steps of t1. */
#define TRANSFER(name, registers) \
  FOR_EACH(registers, name " " EACH ",0(t0)\n" OP("add", "t0", "t0", "t1"))
#define TRANSFER_LANES(name)                                                     \
  LOAD("t0", AT_LANES) LOAD("t1", AT_STRIDE)                                     \
  TRANSFER(name, L0 "," L1 "," L2 "," L3 "," L4 "," L5 "," L6 "," L7 "," L8 ","  \
                 L9 "," L10 "," L11 "," SAVED_REGISTERS)
#define TRANSFER_SAVED(name)             \
  ".set .Lsaved_at," FIRST_SAVED "\n"    \
  FOR_EACH(SAVED_REGISTERS, name " " EACH ",.Lsaved_at(sp)\n.set .Lsaved_at,.Lsaved_at+8\n")

#define IN_REGISTER __attribute__((unused))

__attribute__((naked, no_stack_protector, no_instrument_function))
void keccak_permute_strided(IN_REGISTER uint64_t *lanes, IN_REGISTER size_t stride,
                            IN_REGISTER const uint64_t *constants) {
  __asm__(
      OP("addi", "sp", "sp", "-" FRAME_SIZE)
      TRANSFER_SAVED("sd")
      STORE("a0", AT_LANES) STORE("a1", AT_STRIDE) STORE("a2", AT_CONSTANT)
      OP("addi", "a2", "a2", "23*8") STORE("a2", AT_LAST_CONSTANT)
      TRANSFER_LANES("ld") NEGATE_LANES

      "1:\n"
      THETA RHO_PI CHI
      LOAD("t0", AT_CONSTANT) OP("addi", "t2", "t0", "8") LOAD("t1", "0(t0)")
      STORE("t2", AT_CONSTANT) LOAD("t2", AT_LAST_CONSTANT) XOR(L0, "t1")
      OP("bne", "t0", "t2", "1b")

      NEGATE_LANES TRANSFER_LANES("sd")
      TRANSFER_SAVED("ld")
      OP("addi", "sp", "sp", FRAME_SIZE)
      "ret\n");
}
/* clang-format on */
