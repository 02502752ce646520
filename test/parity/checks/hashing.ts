import { concat, i16s, range, seeded, shake256 } from '../../support/bytes.ts';
import { schemeBytes } from '../protocol.ts';
import { request } from './check.ts';

export const keccak = {
  name: 'keccak',
  cases: [
    ...range(4).map((i) => request(i, 'keccak', [seeded(`keccak ${i}`, 200)])),
    ...range(4).map((i) => request(i, 'keccak_x4', [seeded(`keccak x4 ${i}`, 800)])),
    ...[0, 1, 7, 8, 135, 136, 137, 271, 272, 1000].flatMap((length) =>
      [1, 5, 8, 136, 2000].map((piece) => {
        const data = seeded(`shake ${length}`, length);
        return request(
          `${length} bytes by ${piece}`,
          'shake',
          [data, 300, piece],
          shake256(data, 300),
        );
      }),
    ),
  ],
};

export function pointOf(data, degree, littleEndian = false) {
  const stream = new DataView(shake256(data, 4 * degree).buffer);
  const words = range(2 * degree).map((i) => stream.getUint16(2 * i, littleEndian));
  return words
    .filter((word) => word < 61445)
    .slice(0, degree)
    .map((word) => word % 12289);
}

export const hashToPoint = {
  name: 'hash-to-point',
  cases: [512, 1024].flatMap((degree) =>
    ['compressed', 'ct', 'draft-2026'].flatMap((kind) =>
      range(10).map((i) => {
        const data = concat(seeded(`point ${i}`, 40 + 31 * i));
        const expected = i16s(pointOf(data, degree, kind === 'draft-2026'));
        return request(
          `${degree} ${kind} ${i}`,
          'hash_to_point',
          [schemeBytes(degree, kind), data],
          expected,
        );
      }),
    ),
  ),
};
