import assert from 'node:assert/strict';
import { doubles, i16s, range, seededIntegers, seededUnits } from '../../support/bytes.ts';
import { request } from './check.ts';

const Q = 12289;

const polynomial = (label, logn) =>
  doubles(seededUnits(label, 2 ** logn).map((unit) => (unit - 0.5) * 20000));

/** The routine's name, its polynomial arguments, and its least size. */
const FFT_ROUTINES = [
  ['fft_forward', 1, 1],
  ['fft_inverse', 1, 1],
  ['fft_multiply', 3, 1],
  ['fft_dot', 4, 1],
  ['fft_ldl', 3, 1],
  ['fft_adjust', 4, 1],
  ['fft_split', 1, 2],
  ['fft_merge', 1, 2],
];

export const fft = {
  name: 'fft',
  cases: [
    ...FFT_ROUTINES.flatMap(([routine, inputs, least]) =>
      range(11 - least, least).map((logn) =>
        request(
          `size ${2 ** logn}`,
          routine,
          range(inputs).map((i) => polynomial(`${routine} ${logn} ${i}`, logn)),
        ),
      ),
    ),
    ...[9, 10].flatMap((logn) =>
      range(logn - 1, 2).map((logm) =>
        request(`size ${2 ** logm} of ${2 ** logn}`, 'fft_split_level', [
          polynomial('first', logn),
          polynomial('second', logn),
          logm,
        ]),
      ),
    ),
  ],
};

const centred = (value) => ((((value + 6144) % Q) + Q) % Q) - 6144;
const power = (base, exponent) => range(exponent).reduce((product) => (product * base) % Q, 1);
const reversed = (value, bits) =>
  range(bits).reduce((result, i) => (result << 1) | ((value >> i) & 1), 0);

/** The definition: value j is the polynomial at psi^(2 rev(j) + 1). */
function transform(coefficients) {
  const logn = Math.log2(coefficients.length);
  return coefficients.map((_, j) => {
    const point = power(logn === 9 ? 49 : 7, 2 * reversed(j, logn) + 1);
    return centred(
      coefficients.reduceRight((sum, coefficient) => (sum * point + coefficient) % Q, 0),
    );
  });
}

/** Random values, and the extremes that strain lazy reduction. */
const inputsOf = (n, bound) => ({
  random: seededIntegers(`ntt ${n} ${bound}`, n, -bound, bound),
  highest: Array(n).fill(bound),
  lowest: Array(n).fill(-bound),
  alternating: range(n).map((i) => (i % 2 ? bound : -bound)),
  ...Object.fromEntries(
    range(4).map((i) => [
      `extreme ${i}`,
      seededIntegers(`signs ${i}`, n, 0, 1).map((bit) => (bit ? bound : -bound)),
    ]),
  ),
});

const valuesOf = (reply) => Array.from(new Int16Array(reply.buffer));

function nttCases(n) {
  const factors = inputsOf(n, 6144);
  const invertible = factors.random.map((value) => value || 1);
  return [
    ...Object.entries(inputsOf(n, Q)).flatMap(([kind, a]) => [
      request(`${n} ${kind}`, 'ntt_forward', [i16s(a)], i16s(transform(a))),
      request(`${n} ${kind}`, 'ntt_inverse', [i16s(a)], (reply) => {
        assert.deepEqual(transform(valuesOf(reply)), a.map(centred));
        assert.deepEqual(valuesOf(reply).map(centred), valuesOf(reply));
      }),
      request(
        `${n} ${kind}`,
        'ntt_multiply',
        [i16s(a), i16s(factors[kind])],
        i16s(a.map((x, i) => centred(x * factors[kind][i]))),
      ),
    ]),
    request(`${n}`, 'ntt_invert', [i16s(invertible)], (reply) =>
      assert.deepEqual(
        valuesOf(reply).map((x, i) => centred(x * invertible[i])),
        Array(n).fill(1),
      ),
    ),
    ...[0, 77, n - 1].map((at) =>
      request(
        `${n} with a zero at ${at}`,
        'ntt_invert',
        [i16s(invertible.with(at, 0))],
        new Uint8Array(),
      ),
    ),
  ];
}

export const ntt = { name: 'ntt', cases: [512, 1024].flatMap(nttCases) };
