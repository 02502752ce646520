// A signature's coordinates along the Gram-Schmidt directions of the secret basis. This judges other
// signers, so it shares no arithmetic with ours, and none of it takes constant time.
import { createHash } from 'node:crypto';

const Q = 12289;

/** A real polynomial of size m, as its values at exp(i pi (2k + 1) / m) for k < m / 2: re, im, re, im ... */
type Values = number[];

function slotwise(
  a: Values,
  b: Values,
  combine: (ar: number, ai: number, br: number, bi: number) => [number, number],
): Values {
  const out: Values = [];
  for (let i = 0; i < a.length; i += 2) out.push(...combine(a[i], a[i + 1], b[i], b[i + 1]));
  return out;
}
const times = (a: Values, b: Values): Values =>
  slotwise(a, b, (ar, ai, br, bi) => [ar * br - ai * bi, ar * bi + ai * br]);
const plus = (a: Values, b: Values): Values => a.map((value, i) => value + b[i]);
const scaled = (a: Values, factor: number): Values => a.map((value) => value * factor);
const conjugate = (a: Values): Values => a.map((value, i) => (i % 2 ? -value : value));
const inverse = (a: Values): Values =>
  slotwise(a, a, (re, im) => [re / (re * re + im * im), -im / (re * re + im * im)]);
const dot = (a: Values, b: Values, c: Values, d: Values): Values =>
  plus(times(a, conjugate(b)), times(c, conjugate(d)));

const ROOTS = Array.from({ length: 512 }, (_, k) => [
  Math.cos((Math.PI * k) / 1024),
  Math.sin((Math.PI * k) / 1024),
]);
/** Root k of size m, for k < m / 4. */
const root = (k: number, m: number): number[] => ROOTS[((2 * k + 1) * 1024) / m];

/** f(w) = even(w^2) + w odd(w^2), and the value at -w is the conjugate of that at the mirrored root. */
function transform(coefficients: number[]): Values {
  const m = coefficients.length;
  if (m === 2) return coefficients;
  const [even, odd] = [0, 1].map((parity) =>
    transform(coefficients.filter((_, i) => i % 2 === parity)),
  );
  const out: Values = new Array(m).fill(0);
  for (let i = 0; i < m / 2; i += 2) {
    const [c, s] = root(i / 2, m);
    const [re, im] = [odd[i] * c - odd[i + 1] * s, odd[i] * s + odd[i + 1] * c];
    [out[i], out[i + 1], out[m - 2 - i], out[m - 1 - i]] = [
      even[i] + re,
      even[i + 1] + im,
      even[i] - re,
      im - even[i + 1],
    ];
  }
  return out;
}

function split(f: Values): [Values, Values] {
  const [m, even, odd]: [number, Values, Values] = [f.length, [], []];
  for (let i = 0; i < m / 2; i += 2) {
    const [c, s] = root(i / 2, m);
    const [re, im] = [(f[i] - f[m - 2 - i]) / 2, (f[i + 1] + f[m - 1 - i]) / 2];
    even.push(f[i] - re, f[i + 1] - im);
    odd.push(re * c + im * s, im * c - re * s);
  }
  return [even, odd];
}

type Projection = (t0: Values, t1: Values) => number[];

/** Under the Gram matrix [[a, c], [conj c, d]], a vector (t0, t1) has the squared length
 * a |t0 + t1 l|^2 + e |t1|^2, for l = conj(c) / a and e = d - l c. Each term splits in turn. */
function projectionOf(a: Values, c: Values, d: Values): Projection {
  const l = times(conjugate(c), inverse(a));
  const [first, second] = [a, plus(d, scaled(times(l, c), -1))].map(
    (diagonal): ((t: Values) => number[]) => {
      if (diagonal.length === 2) return (t) => scaled(t, Math.sqrt(diagonal[0]));
      const [even, odd] = split(diagonal);
      const child = projectionOf(even, odd, even);
      return (t) => child(...split(t));
    },
  );
  return (t0, t1) => first(plus(t0, times(t1, l))).concat(second(t1));
}

/** Reads bits, highest first. */
function bitReader(bytes: Uint8Array, start: number): (width: number) => number {
  let at = 8 * start;
  return (width) => {
    let value = 0;
    for (const end = at + width; at < end; at++)
      value = 2 * value + ((bytes[at >> 3] >> (7 - (at & 7))) & 1);
    return value;
  };
}

const signed = (value: number, width: number): number => (value << (32 - width)) >> (32 - width);

/** The s2 of a valid signature. */
function decode(signature: Uint8Array, length: number): number[] {
  const read = bitReader(signature, 41);
  return Array.from({ length }, () => {
    if (signature[0] >> 4 === 5) return signed(read(12), 12);
    const sign = 1 - 2 * read(1);
    let size = read(7);
    while (size < 2048 && read(1) === 0) size += 128;
    return sign * size;
  });
}

/** s1 = c - s2 h, centred. */
function residual(signature: Uint8Array, message: Uint8Array, s2: number[], h: number[]): number[] {
  const n = h.length;
  const stream = createHash('shake256', { outputLength: 4 * n })
    .update(signature.subarray(1, 41))
    .update(message)
    .digest();
  const words = Array.from({ length: 2 * n }, (_, i) => stream.readUInt16BE(2 * i));
  return words
    .filter((word) => word < 5 * Q)
    .slice(0, n)
    .map((word, i) => {
      let sum = word;
      for (let j = 0; j <= i; j++) sum -= s2[j] * h[i - j];
      for (let j = i + 1; j < n; j++) sum += s2[j] * h[n + i - j];
      return sum - Q * Math.round(sum / Q);
    });
}

/** Gives the 2n coordinates of a valid round-3 signature in units of sigma. A sound signer makes
 * each a standard normal. */
export function directionsOf(
  publicKey: Uint8Array,
  secretKey: Uint8Array,
): (signature: Uint8Array, message: Uint8Array) => number[] {
  const length = 1 << publicKey[0];
  const [smallBits, sigma] = length === 512 ? [6, 165.736617183] : [5, 168.3885714465];
  const [readPublic, readSecret] = [bitReader(publicKey, 1), bitReader(secretKey, 1)];
  const h = Array.from({ length }, () => readPublic(14));
  const [f, g, F] = [smallBits, smallBits, 8].map((width) =>
    transform(Array.from({ length }, () => signed(readSecret(width), width))),
  );
  // f G - g F = q, and the basis has the rows (g, -f) and (G, -F).
  const G = times(
    times(g, F).map((value, i) => (i % 2 ? value : value + Q)),
    inverse(f),
  );
  const project = projectionOf(dot(g, g, f, f), dot(g, G, f, F), dot(G, G, F, F));
  return (signature, message) => {
    const s2 = decode(signature, length);
    const [first, second] = [residual(signature, message, s2, h), s2].map(transform);
    const t0 = scaled(plus(times(first, F), times(second, G)), -1 / Q / sigma);
    return project(t0, scaled(plus(times(first, f), times(second, g)), 1 / Q / sigma));
  };
}
