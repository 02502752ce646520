import { type Bytes, checkBytes, concatBytes } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import { WINDOW_SIZE } from '../engine/layout.js';

export interface EntropyOptions {
  /** 32 bytes or more, in place of the platform's randomness. The signature is then reproducible,
   * within one sampler version. A repeated value does not endanger the key. */
  entropy?: Uint8Array;
  /** noble's name for `entropy`. `false` throws. */
  extraEntropy?: Uint8Array | false;
  /** noble's option: called once, for 48 bytes of entropy. */
  random?: (length: number) => Uint8Array;
}

export const ENTROPY_OPTIONS = ['entropy', 'extraEntropy', 'random'];

const DRAWN_SIZE = 48;

export function randomBytes(size = DRAWN_SIZE): Bytes {
  if (typeof globalThis.crypto?.getRandomValues !== 'function') {
    throw new FalconError(
      'NO_RANDOMNESS',
      'crypto.getRandomValues is missing here: add a polyfill for it, or pass a seed or { entropy } from a secure generator',
    );
  }
  return globalThis.crypto.getRandomValues(new Uint8Array(size));
}

let stock: { bytes: Bytes; left: number; source: unknown } | undefined;

/** A call to the platform costs 3% of a signature, so one serves 32. A cloned process may then repeat
 * a value, which signing tolerates; key generation never uses this. The receiver wipes its part. */
export function signingEntropy(): Uint8Array {
  const source = globalThis.crypto?.getRandomValues;
  if (!stock?.left || stock.source !== source)
    stock = { bytes: randomBytes(32 * DRAWN_SIZE), left: 32, source };
  stock.left--;
  return stock.bytes.subarray(stock.left * DRAWN_SIZE, (stock.left + 1) * DRAWN_SIZE);
}

export function checkSeed(seed: unknown, name: string): asserts seed is Uint8Array {
  checkBytes(seed, name);
  if (seed.length < 32 || seed.length > WINDOW_SIZE) {
    throw new FalconError(
      'INVALID_LENGTH',
      `${name} has ${seed.length} bytes, but needs from 32 to ${WINDOW_SIZE}`,
    );
  }
}

/** The caller's entropy as a copy, which the receiver wipes, or undefined if there is none. */
export function givenEntropy({ entropy, extraEntropy, random }: EntropyOptions): Bytes | undefined {
  if (extraEntropy === false) {
    throw new TypeError(
      "extraEntropy: false asks for noble's deterministic scheme, which we lack; pass a fixed { entropy } instead",
    );
  }
  if (random !== undefined && typeof random !== 'function')
    throw new TypeError('options.random must be a function');
  const parts: Uint8Array[] = [];
  const add = (part: unknown, name: string): void => {
    checkSeed(part, name);
    parts.push(part);
  };
  if (random) add(random(DRAWN_SIZE), 'the result of options.random');
  if (entropy !== undefined) add(entropy, 'options.entropy');
  if (extraEntropy !== undefined) add(extraEntropy, 'options.extraEntropy');
  if (parts.length === 0) return undefined;
  const joined = concatBytes(...parts);
  checkSeed(joined, 'the entropy');
  return joined;
}
