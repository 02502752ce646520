// Writes native/core/table_*.c.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const Q = 12289;

const reverseBits = (value: number, bits: number): number => {
  let reversed = 0;
  for (let i = 0; i < bits; i++) reversed = (reversed << 1) | ((value >> i) & 1);
  return reversed;
};

const power = (base: bigint, exponent: bigint, modulus: bigint): bigint => {
  if (exponent === 0n) return 1n;
  return (
    (power((base * base) % modulus, exponent / 2n, modulus) * base ** (exponent % 2n)) % modulus
  );
};

// Fixed point with 256 fractional bits: far more than correct rounding needs.
const ONE = 1n << 256n;

const arctanOfInverse = (x: bigint): bigint => {
  let sum = 0n;
  for (let k = 1n, term = ONE / x; term !== 0n; k += 2n, term /= -x * x) sum += term / k;
  return sum;
};
const PI = 16n * arctanOfInverse(5n) - 4n * arctanOfInverse(239n);

/** The series of the cosine (from degree 0) or the sine (from degree 1), as the nearest double. */
const trigonometric = (angle: bigint, degree: bigint): number => {
  let sum = 0n;
  for (let k = degree, term = degree ? angle : ONE; term !== 0n; k += 2n) {
    sum += term;
    term = (-term * angle * angle) / (ONE * ONE * (k + 1n) * (k + 2n));
  }
  return Number(sum) / Number(ONE);
};

/** Entry m/4 + u is w(m, u), as [re, im]. Entry 0 is unused. */
export const twiddles = (): number[][] => {
  const table = [[0, 0]];
  for (let log = 0; log <= 8; log++) {
    for (let u = 0; u < 2 ** log; u++) {
      const angle = (PI * BigInt(4 * reverseBits(u, log) + 1)) / BigInt(4 * 2 ** log);
      table.push([trigonometric(angle, 0n), trigonometric(angle, 1n)]);
    }
  }
  return table;
};

/** The even twiddles, since each odd one is i times the one before. Entry 0 continues that rule. */
const compactTwiddles = (): number[][] => {
  const table = twiddles();
  return table.with(0, [table[1][1], -table[1][0]]).filter((_, index) => index % 2 === 0);
};

const hexFloat = (value: number): string => {
  if (value === 0) return '0';
  const bits = new BigUint64Array(Float64Array.of(value).buffer)[0];
  const fraction = (bits & ((1n << 52n) - 1n)).toString(16).padStart(13, '0');
  return `${value < 0 ? '-' : ''}0x1.${fraction}p${Number((bits >> 52n) & 0x7ffn) - 1023}`;
};

const nttRoots = (): number[] =>
  Array.from({ length: 1024 }, (_, i) => {
    const root = Number(power(7n, BigInt(reverseBits(i, 10)), BigInt(Q)));
    return root > Q / 2 ? root - Q : root;
  });

const keccakConstants = (): string[] => {
  let register = 1;
  return Array.from({ length: 24 }, () => {
    let constant = 0n;
    for (let j = 0; j < 7; j++) {
      constant |= BigInt(register & 1) << BigInt(2 ** j - 1);
      register = ((register << 1) ^ ((register >> 7) * 0x71)) & 0xff;
    }
    return `0x${constant.toString(16).padStart(16, '0')}`;
  });
};

/** The reference's primes are those that are 1 modulo 2048, from 2^31 down. */
const solverLimits = (): string[] => {
  const primes: bigint[] = [];
  for (let p = 2 ** 31 - 2047; primes.length < 308; p -= 2048) {
    let divisor = 3;
    while (divisor * divisor <= p && p % divisor !== 0) divisor += 2;
    if (divisor * divisor > p) primes.push(BigInt(p));
  }
  const topWord = (words: number): bigint =>
    primes.slice(0, words).reduce((a, b) => a * b) >> BigInt(31 * words - 30);
  const reduced = [1, 1, 2, 2, 4, 7, 14, 27, 53, 106];
  const lifted = [1, 2, 5, 7, 12, 21, 40, 78, 157, 308];
  return reduced.map((words, depth) => `{${topWord(words)}, ${topWord(lifted[depth])}}`);
};

const rows = (values: (string | number)[], perLine: number): string => {
  let text = '';
  for (let i = 0; i < values.length; i += perLine)
    text += `    ${values.slice(i, i + perLine).join(', ')},\n`;
  return text;
};

/** The second half serves Falcon-1024 only. */
const rowsByDegree = (values: (string | number)[], perLine: number): string => {
  const half = values.length / 2;
  return `${rows(values.slice(0, half), perLine)}#if FSIMD_MAX_DEGREE == 1024\n${rows(values.slice(half), perLine)}#endif\n`;
};

const source = (...arrays: [string, string][]): string =>
  '/* Written by tools/tables.ts. */\n/* clang-format off */\n#include "core/tables.h"\n' +
  arrays.map(([declaration, body]) => `\nconst ${declaration} = {\n${body}};\n`).join('');

export const tableFiles = (): Record<string, string> => {
  const twiddlePart = (part: number): string =>
    rowsByDegree(
      twiddles().map((w) => hexFloat(w[part])),
      4,
    );
  return {
    'native/core/table_fft.c': source(
      ['double fsimd_twiddle_re[MAX_N / 2]', twiddlePart(0)],
      ['double fsimd_twiddle_im[MAX_N / 2]', twiddlePart(1)],
    ),
    'native/backends/neon/table_twiddles.c': source([
      'double OWN(compact_twiddles)[MAX_N / 4][2]',
      rowsByDegree(
        compactTwiddles().map((w) => `{${w.map(hexFloat).join(', ')}}`),
        2,
      ),
    ]),
    'native/core/table_keccak.c': source([
      'uint64_t fsimd_keccak_round_constants[24]',
      rows(keccakConstants(), 4),
    ]),
    'native/core/table_ntt.c': `${source(['int16_t fsimd_ntt_roots[MAX_N]', rowsByDegree(nttRoots(), 8)]).replace('\nconst', '\n#ifndef FSIMD_COMPUTED_ROOTS\nconst')}#endif\n`,
    'native/core/table_solver.c': source([
      'int32_t fsimd_solver_limits[10][2]',
      rows(solverLimits(), 2),
    ]),
  };
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of Object.entries(tableFiles()))
    writeFileSync(new URL(`../${path}`, import.meta.url), text);
}
