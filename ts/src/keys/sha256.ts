// SHA-256, for thumbprints of public keys. WebCrypto has it only asynchronously.
import { type Bytes, concatBytes } from '../core/base/arguments.js';

/** The first 32 fractional bits of the `degree`-th roots of the first primes. */
function rootFractions(count: number, degree: bigint): number[] {
  const fractions: number[] = [];
  for (let n = 2; fractions.length < count; n++) {
    if (Array.from({ length: n - 2 }).some((_, i) => n % (i + 2) === 0)) continue;
    let root = 0n;
    for (let bit = 1n << 36n; bit > 0n; bit >>= 1n) {
      if ((root + bit) ** degree <= BigInt(n) << (32n * degree)) root += bit;
    }
    fractions.push(Number(BigInt.asIntN(32, root)));
  }
  return fractions;
}

let constants: { initial: number[]; rounds: number[] } | undefined;

const rotate = (word: number, bits: number): number => (word >>> bits) | (word << (32 - bits));

function compress(state: number[], block: DataView, rounds: number[]): number[] {
  const schedule: number[] = [];
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const [x, y] = [schedule[i - 15], schedule[i - 2]];
    schedule[i] =
      i < 16
        ? block.getInt32(4 * i)
        : (schedule[i - 16] +
            (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) +
            schedule[i - 7] +
            (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10))) |
          0;
    const first =
      h +
      (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +
      ((e & f) ^ (~e & g)) +
      rounds[i] +
      schedule[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
}

/** For less than 512 MB. */
export function sha256(data: Uint8Array): Bytes {
  constants ??= { initial: rootFractions(8, 2n), rounds: rootFractions(64, 3n) };
  const padded = concatBytes(data, [0x80], new Uint8Array(((55 - data.length) & 63) + 8));
  new DataView(padded.buffer).setUint32(padded.length - 4, 8 * data.length);
  let state = constants.initial;
  for (let at = 0; at < padded.length; at += 64)
    state = compress(state, new DataView(padded.buffer, at), constants.rounds);
  return new Uint8Array(32).map((_, i) => state[i >> 2] >>> (24 - 8 * (i & 3)));
}
