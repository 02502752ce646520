/* The NTT in signed 16-bit lanes, in constant geometry: every layer pairs value j with value j +
 * n/2 and stores the results side by side in another buffer. So all layers fill vectors of any
 * length without shuffles, and after log n of them the order is restored. Bounds are multiples of
 * q. */
#include "kernels/ntt.h"

#include "backends/rvv/lanes.h"
#include "core/tables.h"

typedef vint16m2_t residues;

/* The longest vectors hold more than the half of a polynomial. */
INLINE size_t residue_lanes(unsigned logn) { return __riscv_vsetvl_e16m2((size_t)1 << (logn - 1)); }
INLINE residues load(const int16_t *from, size_t vl) { return __riscv_vle16_v_i16m2(from, vl); }
INLINE residues all(int16_t value, size_t vl) { return __riscv_vmv_v_x_i16m2(value, vl); }

/* (a b + 2^14) >> 15, for a vector or a scalar b. */
#define mul_round(a, b, vl) __riscv_vsmul(a, b, __RISCV_VXRM_RNU, vl)

/* 2^15 b / q to within 0.54, for a centred b: 2^15/q is 2 + 21838/2^15. */
INLINE residues quotient_of(residues b, size_t vl) {
  return __riscv_vadd(__riscv_vadd(b, b, vl), mul_round(b, 21838, vl), vl);
}

/* Barrett's product. At most 0.5 + 0.203 |a|. */
INLINE residues multiply(residues a, residues b, residues quotient, size_t vl) {
  return __riscv_vnmsac(__riscv_vmul(a, b, vl), Q, mul_round(a, quotient, vl), vl);
}

/* At most 0.5 + 0.126 |a|, with 3 for 2^15/q. */
INLINE residues reduce(residues a, size_t vl) {
  return __riscv_vnmsac(a, Q, mul_round(a, 3, vl), vl);
}

/* For |a| <= 1.5. As unsigned numbers, the least of u - q, u and u + q is the one in [0, q). */
INLINE residues centre(residues a, size_t vl) {
  vuint16m2_t u = __riscv_vreinterpret_u16m2(__riscv_vadd(a, HALF_Q, vl));
  u = __riscv_vminu(u, __riscv_vadd(u, Q, vl), vl);
  u = __riscv_vminu(u, __riscv_vsub(u, Q, vl), vl);
  return __riscv_vsub(__riscv_vreinterpret_i16m2(u), HALF_Q, vl);
}

INLINE residues centred_product(residues a, residues b, size_t vl) {
  return centre(multiply(a, b, quotient_of(b, vl), vl), vl);
}

/* Pair j belongs to block j mod `blocks`. The inverse walks the roots backwards, which gives minus
 * their inverses. */
INLINE residues roots_from(size_t first_pair, size_t blocks, bool inverse, size_t vl) {
  const int16_t *roots = fsimd_ntt_roots + blocks;
  if (!inverse && blocks >= vl) return load(roots + first_pair, vl);
  const vuint16m2_t pairs = __riscv_vadd(__riscv_vid_v_u16m2(vl), (uint16_t)first_pair, vl);
  const vuint16m2_t indices =
      __riscv_vand(inverse ? __riscv_vnot(pairs, vl) : pairs, (uint16_t)(blocks - 1), vl);
  return __riscv_vluxei16(roots, __riscv_vadd(indices, indices, vl), vl);
}

/* The forward layer keeps a bound of 1.493, and the inverse a bound of 1. */
INLINE void layer(int16_t *out, const int16_t *in, size_t half, size_t blocks, bool inverse,
                  size_t vl) {
  const size_t step = blocks > vl ? blocks : vl;
  for (size_t place = 0; place < step; place += vl) {
    const residues root = roots_from(place, blocks, inverse, vl), quotient = quotient_of(root, vl);
    for (size_t j = place; j < half; j += step) {
      if (inverse) {
        const vint16m2x2_t pair = __riscv_vlseg2e16_v_i16m2x2(in + 2 * j, vl);
        const residues x = __riscv_vget_i16m2(pair, 0), y = __riscv_vget_i16m2(pair, 1);
        __riscv_vse16(out + j, reduce(__riscv_vadd(x, y, vl), vl), vl);
        __riscv_vse16(out + half + j, multiply(__riscv_vsub(y, x, vl), root, quotient, vl), vl);
      } else {
        const residues x = reduce(load(in + j, vl), vl);
        const residues y = multiply(load(in + half + j, vl), root, quotient, vl);
        __riscv_vsseg2e16(out + 2 * j,
                          __riscv_vcreate_v_i16m2x2(__riscv_vadd(x, y, vl), __riscv_vsub(x, y, vl)),
                          vl);
      }
    }
  }
}

INLINE void transform(int16_t *a, unsigned logn, bool inverse) {
  assert_within(a, logn, Q);
  const size_t half = (size_t)1 << (logn - 1), vl = residue_lanes(logn);
  int16_t spare[MAX_N], *in = a, *out = spare;
  for (unsigned done = 0; done < logn; done++) {
    layer(out, in, half, inverse ? half >> done : (size_t)1 << done, inverse, vl);
    int16_t *const written = out;
    out = in;
    in = written;
  }
  const residues scale = all(ntt_inverse_of_degree(logn), vl);
  for (size_t j = 0; j < 2 * half; j += vl) {
    const residues values = load(in + j, vl);
    __riscv_vse16(a + j, inverse ? centred_product(values, scale, vl) : centre(values, vl), vl);
  }
}

void ntt_forward(int16_t *a, unsigned logn) { transform(a, logn, false); }
void ntt_inverse(int16_t *a, unsigned logn) { transform(a, logn, true); }

void ntt_multiply(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn) {
  assert_within(a, logn, Q);
  assert_within(b, logn, HALF_Q);
  for (size_t j = 0, vl = residue_lanes(logn); j < (size_t)1 << logn; j += vl) {
    __riscv_vse16(out + j, centred_product(load(a + j, vl), load(b + j, vl), vl), vl);
  }
}

/* Montgomery's batch inversion, with one chain of products in each lane. */
uint32_t ntt_invert(int16_t *out, const int16_t *a, unsigned logn) {
  assert_within(a, logn, HALF_Q);
  const size_t vl = residue_lanes(logn);
  residues power = all(1, vl), chain = power;
  size_t j = 0;
  for (; j < (size_t)1 << logn; j += vl) {
    __riscv_vse16(out + j, power, vl);
    power = centred_product(power, load(a + j, vl), vl);
  }
  for (unsigned exponent = Q - 2; exponent != 0; exponent /= 2) {
    if (exponent % 2) chain = centred_product(chain, power, vl);
    power = centred_product(power, power, vl);
  }
  while (j > 0) {
    j -= vl;
    __riscv_vse16(out + j, centred_product(load(out + j, vl), chain, vl), vl);
    chain = centred_product(load(a + j, vl), chain, vl);
  }
  /* Each chain ends at 1, or at 0 if it met a zero. */
  return (uint32_t)__riscv_vmv_x(__riscv_vredand(chain, __riscv_vmv_s_x_i16m1(1, 1), vl)) ^ 1;
}
