/* One Keccak state in five registers, a row in each. Pi turns row y into column y, so it is one
 * permutation within each register, chi then works across registers, and a transposition ends the
 * round. Lanes 5 to 7 of a register carry nothing. */
#include "backends/avx512/keccak_steps.h"

enum { ROW_MASK = 0x1f };

INLINE vu64 permute(vu64 v, vu64 from) {
  return (vu64)_mm512_permutexvar_epi64((__m512i)from, (__m512i)v);
}

/* Lanes 0 to 7 of `from` are those of a, and 8 to 15 those of b. */
INLINE vu64 permute_two(vu64 a, vu64 b, vu64 from) {
  return (vu64)_mm512_permutex2var_epi64((__m512i)a, (__m512i)from, (__m512i)b);
}

/* Pi, then rho, for the row that becomes column x. */
INLINE vu64 row_to_column(vu64 row, size_t x) {
  vu64 from = {0}, bits = {0};
  UNROLL for (size_t y = 0; y < 5; y++) {
    from[y] = keccak_source[y][x] % 5;
    bits[y] = keccak_rotation[y][x];
  }
  return (vu64)_mm512_rolv_epi64((__m512i)permute(row, from), (__m512i)bits);
}

INLINE void transpose(vu64 rows[5], const vu64 columns[5]) {
  const vu64 first_four = {0, 8, 1, 9, 2, 10, 3, 11}, fifth = {4, 12};
  UNROLL for (size_t y = 0; y < 5; y++) {
    const vu64 left = permute_two(columns[0], columns[1], y < 4 ? first_four : fifth);
    const vu64 right = permute_two(columns[2], columns[3], y < 4 ? first_four : fifth);
    const vu64 four = permute_two(left, right, (vu64){0, 1, 8, 9} + y % 4 * 2);
    rows[y] = permute_two(four, columns[4], (vu64){0, 1, 2, 3, 8 + y});
  }
}

void keccak_permute(uint64_t lanes[KECCAK_LANES]) {
  vu64 rows[5];
  UNROLL for (size_t y = 0; y < 5; y++) {
    rows[y] = (vu64)_mm512_maskz_loadu_epi64(ROW_MASK, lanes + 5 * y);
  }
  for (size_t round = 0; round < 24; round++) {
    const vu64 parity = xor3(xor3(rows[0], rows[1], rows[2]), rows[3], rows[4]);
    const vu64 before = permute(parity, (vu64){4, 0, 1, 2, 3});
    const vu64 after = vu64_rotate(permute(parity, (vu64){1, 2, 3, 4, 0}), 1);
    vu64 moved[5], columns[5];
    UNROLL for (size_t x = 0; x < 5; x++) moved[x] = row_to_column(xor3(rows[x], before, after), x);
    UNROLL for (size_t x = 0; x < 5; x++) {
      columns[x] = chi(moved[x], moved[(x + 1) % 5], moved[(x + 2) % 5]);
    }
    columns[0] ^= (vu64){fsimd_keccak_round_constants[round]};
    transpose(rows, columns);
  }
  UNROLL for (size_t y = 0; y < 5; y++) {
    _mm512_mask_storeu_epi64(lanes + 5 * y, ROW_MASK, (__m512i)rows[y]);
  }
}
