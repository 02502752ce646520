#include "kernels/screen.h"

#include "backends/rvv/lanes.h"

typedef vint32m4_t ints;
typedef vfloat32m4_t floats;

INLINE ints float_bits_of(ints v, size_t vl) {
  return __riscv_vreinterpret_i32m4(__riscv_vfcvt_f(v, vl));
}

/* -1 where v > limit, else 0. It is arithmetic, so that no secret mask picks an instruction's
 * lanes. */
INLINE ints exceeds(ints v, int32_t limit, size_t vl) {
  return __riscv_vsra(__riscv_vrsub(v, limit, vl), 31, vl);
}

/* bias + L(v), from the bits of v as a float. */
INLINE ints edge(floats bias, ints bits, size_t vl) {
  const float *c = log_constants;
  const floats f = __riscv_vfcvt_f(__riscv_vand(bits, FLOAT_FRACTION, vl), vl);
  floats correction = __riscv_vfmul(f, c[3], vl);
  UNROLL for (size_t j = 3; j > 0; j--) {
    correction = __riscv_vfmul(f, __riscv_vfadd(correction, c[j - 1], vl), vl);
  }
  const floats linear =
      __riscv_vfmul(__riscv_vfcvt_f(__riscv_vsub(bits, FLOAT_STEPS, vl), vl), c[4], vl);
  return __riscv_vreinterpret_i32m4(__riscv_vfsub(bias, __riscv_vfadd(linear, correction, vl), vl));
}

void screen_prepare(queue_row *rows, size_t from, size_t count) {
  for (size_t i = from, vl; i < from + count; i += vl) {
    vl = __riscv_vsetvl_e32m4(from + count - i);
    const ints packed = __riscv_vle32_v_i32m4(rows[0] + i, vl);
    const ints minus_z = __riscv_vsra(packed, PREFIX_BITS, vl);
    __riscv_vse32(rows[ROW_Z_PLUS_ONE] + i, float_bits_of(__riscv_vrsub(minus_z, 1, vl), vl), vl);
    const floats y = __riscv_vfcvt_f(__riscv_vxor(minus_z, __riscv_vsra(packed, 31, vl), vl), vl);
    const floats bias = __riscv_vfmul(__riscv_vfmul(y, y, vl), (float)SAMPLER_KAPPA, vl);
    const ints p =
        __riscv_vsra(__riscv_vand(packed, PREFIX_MASK, vl), PREFIX_BITS - SCREEN_BITS, vl);
    /* The two ends: the logarithm of 0 is far below, and that of twice the range is above 0. */
    const ints before = __riscv_vsub(p, 1, vl);
    const ints for_high = float_bits_of(__riscv_vand(before, exceeds(before, 1, vl), vl), vl);
    __riscv_vse32(rows[ROW_HIGH] + i, edge(bias, for_high, vl), vl);
    const ints after = __riscv_vadd(p, 2, vl);
    const ints doubling = __riscv_vand(exceeds(after, SCREEN_STEPS - 2, vl), 1 << 23, vl);
    const ints for_low = __riscv_vadd(float_bits_of(after, vl), doubling, vl);
    __riscv_vse32(rows[ROW_LOW] + i, edge(bias, for_low, vl), vl);
  }
}
