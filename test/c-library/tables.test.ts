import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../tools/process.ts';
import { tableFiles, twiddles } from '../../tools/tables.ts';
import { range } from '../support/bytes.ts';

test.for(Object.entries(tableFiles()))('%s is what the generator writes', ([path, text]) => {
  expect(readFileSync(join(root, path), 'utf8')).toBe(text);
});

// The generator sums series. This goes by square roots and products, and never needs pi.
const BITS = 200n;
const ONE = 1n << BITS;

/** Newton's method from above, for x from 2^-20 to 1. */
const squareRoot = (x) => range(40).reduce((root) => (root + (x << BITS) / root) >> 1n, ONE);

/** exp(i pi k / 1024) for each k below 1024. Its angle is a right angle, halved nine times. */
function exactRoots() {
  const cos = range(9).reduce((cos) => squareRoot((ONE + cos) / 2n), 0n);
  const sin = squareRoot(ONE - ((cos * cos) >> BITS));
  const roots = [[ONE, 0n]];
  for (const k of range(1023)) {
    const [re, im] = roots[k];
    roots.push([(re * cos - im * sin) >> BITS, (re * sin + im * cos) >> BITS]);
  }
  return roots;
}

const neighbour = (value, step) =>
  new Float64Array(
    BigInt64Array.of(new BigInt64Array(Float64Array.of(value).buffer)[0] + step).buffer,
  )[0];

/** The entries that have a part whose neighbour is nearer to the exact value. */
function misrounded(table) {
  const roots = exactRoots();
  return range(511, 1).filter((index) => {
    // Entry 2^b + u is exp(i pi (4 rev(u) + 1) / 2^(b + 2)), where rev reverses b bits.
    const bits = [...index.toString(2).slice(1)];
    const k = Number.parseInt(`0${bits.reverse().join('')}01`, 2) << (8 - bits.length);
    return table[index].some((value, part) => {
      const error = (near) => (BigInt(near * 2 ** Number(BITS)) - roots[k][part]) ** 2n;
      return [-1n, 1n].some((step) => error(neighbour(value, step)) < error(value));
    });
  });
}

test('the twiddles are the correctly rounded ones', () => {
  expect(twiddles()).toHaveLength(512);
  expect(misrounded(twiddles())).toEqual([]);
});

test.for([-1n, 1n])('a twiddle whose last place is off by %s would show', (step) => {
  const table = twiddles();
  table[300][1] = neighbour(table[300][1], step);
  expect(misrounded(table)).toEqual([300]);
});
