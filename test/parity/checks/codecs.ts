import { concat, flipped, i16s, range, seeded, seededIntegers, u32 } from '../../support/bytes.ts';
import { request } from './check.ts';

// The model works on strings of 0 and 1, in the order in which bits are written.
const ordered = (text, lowFirst) => (lowFirst ? [...text].reverse().join('') : text);
const bitsOf = (value, width, lowFirst) =>
  ordered(value.toString(2).padStart(width, '0'), lowFirst);
const numbersOf = (text, width, lowFirst) =>
  range(Math.ceil(text.length / width)).map((i) =>
    Number.parseInt(
      ordered(text.slice(i * width, (i + 1) * width).padEnd(width, '0'), lowFirst),
      2,
    ),
  );
const textOf = (bytes, lowFirst) => [...bytes].map((byte) => bitsOf(byte, 8, lowFirst)).join('');

function compressed(values, lowFirst) {
  const code = (value) =>
    `${value < 0 || Object.is(value, -0) ? 1 : 0}${bitsOf(Math.abs(value) & 127, 7, lowFirst)}${'0'.repeat(Math.abs(value) >> 7)}1`;
  return Uint8Array.from(numbersOf(values.map(code).join(''), 8, lowFirst));
}

function decompressed(bytes, count, lowFirst) {
  const text = textOf(bytes, lowFirst);
  const code = /(.)(.{7})(0{0,15})1/y;
  const values = [];
  while (values.length < count) {
    const match = code.exec(text);
    const magnitude = match && numbersOf(match[2], 7, lowFirst)[0] + 128 * match[3].length;
    if (!match || (match[1] === '1' && magnitude === 0)) return u32(0);
    values.push(match[1] === '1' ? -magnitude : magnitude);
  }
  const used = Math.ceil(code.lastIndex / 8);
  return text.slice(code.lastIndex, 8 * used).includes('1')
    ? u32(0)
    : concat(u32(used), i16s(values));
}

function compressionCases(lowFirst) {
  const order = lowFirst ? 'low first' : 'high first';
  const typical = seededIntegers('typical', 64, -300, 300);
  const sets = {
    typical,
    wide: seededIntegers('wide', 64, -2047, 2047),
    longest: Array(64).fill(-2047),
    zeros: Array(64).fill(0),
  };
  const sound = compressed(typical, lowFirst);
  const bodies = {
    ...Object.fromEntries(
      Object.entries(sets).map(([name, values]) => [name, compressed(values, lowFirst)]),
    ),
    ...Object.fromEntries(
      [0, 1, 62, 63].flatMap((at) =>
        [-0, 2048, -2176].map((value) => [
          `${value} at ${at}`,
          compressed(typical.with(at, value), lowFirst),
        ]),
      ),
    ),
    ...Object.fromEntries(
      range(10).map((cut) => [`cut by ${cut + 1}`, sound.subarray(0, -cut - 1)]),
    ),
    ...Object.fromEntries(
      range(48).map((bit) => [`flipped ${bit}`, flipped(sound, -1 - (bit >> 3), 1 << (bit & 7))]),
    ),
    followed: concat(sound, Array(20).fill(255)),
    empty: new Uint8Array(),
  };
  return [
    ...Object.entries(sets).flatMap(([name, values]) =>
      [-9, -1, 0, 1, 20].map((spare) => {
        const body = compressed(values, lowFirst);
        return request(
          `${name}, ${order}, ${spare} spare`,
          'compress',
          [i16s(values), body.length + spare, +lowFirst],
          spare < 0 ? new Uint8Array() : body,
        );
      }),
    ),
    ...Object.entries(bodies).map(([name, body]) =>
      request(
        `${name}, ${order}`,
        'decompress',
        [body, 64, +lowFirst],
        decompressed(body, 64, lowFirst),
      ),
    ),
  ];
}

const fieldCases = (lowFirst) =>
  [5, 6, 8, 12, 14].map((width) => {
    const bytes = seeded(`fields ${width}`, 16 * width);
    const signed = width < 14;
    const values = numbersOf(textOf(bytes, lowFirst), width, lowFirst).map((value) =>
      signed && value >> (width - 1) ? value - 2 ** width : value,
    );
    return request(
      `${width} bits, low first ${lowFirst}`,
      'fields',
      [bytes, width, +signed, +lowFirst],
      concat(i16s(values), bytes),
    );
  });

export const codecs = {
  name: 'codecs',
  cases: [false, true].flatMap((lowFirst) => [
    ...compressionCases(lowFirst),
    ...fieldCases(lowFirst),
  ]),
};
