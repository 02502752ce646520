import { type Bytes, bytesOf, concatBytes } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import { WINDOW_SIZE } from '../engine/layout.js';

export interface EntropyOptions {
  /** 32 bytes or more, in place of the platform's randomness. The signature is then the same in
   * every release. A repeated value is tolerated, not recommended: see SECURITY.md. */
  entropy?: Uint8Array;
  /** noble's name for `entropy`. `false` throws. */
  extraEntropy?: Uint8Array | false;
  /** noble's option: called once, for 48 bytes of entropy. */
  random?: (length: number) => Uint8Array;
  /** Where the random bits come from: 1 is SHAKE256, and 2, for round 3 only, the faster ChaCha20.
   * The default is 2 if we draw the entropy, and 1 if you pass it. Verifiers cannot tell. */
  sampler?: 1 | 2;
}

export const ENTROPY_OPTIONS = ['entropy', 'extraEntropy', 'random', 'sampler'];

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

const STOCK_COUNT = 128;

/** A call to the platform costs a tenth of a signature or more, so one serves many. A cloned process may then repeat
 * a value, which signing tolerates; key generation never uses this. The receiver wipes its part. */
export function signingEntropy(): Uint8Array {
  const source = globalThis.crypto?.getRandomValues;
  if (!stock?.left || stock.source !== source)
    stock = { bytes: randomBytes(STOCK_COUNT * DRAWN_SIZE), left: STOCK_COUNT, source };
  stock.left--;
  return stock.bytes.subarray(stock.left * DRAWN_SIZE, (stock.left + 1) * DRAWN_SIZE);
}

export function seedOf(given: unknown, name: string): Uint8Array {
  const seed = bytesOf(given, name);
  if (seed.length < 32 || seed.length > WINDOW_SIZE) {
    throw new FalconError(
      'INVALID_LENGTH',
      `${name} has ${seed.length} bytes, but needs from 32 to ${WINDOW_SIZE}`,
    );
  }
  return seed;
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
  const add = (part: unknown, name: string): number => parts.push(seedOf(part, name));
  if (random) add(random(DRAWN_SIZE), 'the result of options.random');
  if (entropy !== undefined) add(entropy, 'options.entropy');
  if (extraEntropy !== undefined) add(extraEntropy, 'options.extraEntropy');
  if (parts.length === 0) return undefined;
  return seedOf(concatBytes(...parts), 'the entropy') as Bytes;
}
