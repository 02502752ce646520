import { createHash } from 'node:crypto';

export const hex = (text) => new Uint8Array(Buffer.from(text, 'hex'));
export const toHex = (bytes) => Buffer.from(bytes).toString('hex');
export const utf8 = (text) => new TextEncoder().encode(text);
export const concat = (...parts) =>
  new Uint8Array(Buffer.concat(parts.map((part) => new Uint8Array(part))));
export const sha256 = (data) => createHash('sha256').update(data).digest('hex');
export const shake256 = (data, outputLength) =>
  new Uint8Array(createHash('shake256', { outputLength }).update(data).digest());

export const range = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);

/** Bytes that depend on the label alone. */
export const seeded = (label, length) => shake256(String(label), length);
/** Numbers in [0, 1), with all 53 bits random. */
export const seededUnits = (label, count) =>
  Array.from(
    new BigUint64Array(seeded(label, 8 * count).buffer),
    (word) => Number(word >> 11n) / 2 ** 53,
  );
export const seededIntegers = (label, count, least, most) =>
  seededUnits(label, count).map((unit) => least + Math.floor(unit * (most - least + 1)));

export const u32 = (value) => new Uint8Array(Uint32Array.of(value).buffer);
export const i16s = (values) => new Uint8Array(Int16Array.from(values).buffer);
export const u64s = (values) => new Uint8Array(BigUint64Array.from(values).buffer);
/** Adding 0 drops the sign of a zero, as the probe does. */
export const doubles = (values) =>
  new Uint8Array(Float64Array.from(values, (value) => value + 0).buffer);
export const asDoubles = (bytes) => Array.from(new Float64Array(Uint8Array.from(bytes).buffer));

export function hexFloat(text) {
  const [, sign, whole, fraction = '', exponent] = text.match(
    /^(-?)0x(\w)(?:\.(\w+))?p([-+]?\d+)$/,
  );
  const value =
    Number(BigInt(`0x${whole}${fraction}`)) * 2 ** (Number(exponent) - 4 * fraction.length);
  return (sign ? -value : value) + 0;
}

export function flipped(bytes, index, mask = 1) {
  const copy = Uint8Array.from(bytes);
  copy[index < 0 ? copy.length + index : index] ^= mask;
  return copy;
}
