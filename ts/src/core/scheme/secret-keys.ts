// Secret keys in the core's memory. Each function here leaves none of them behind.
import { type Bytes, checkBytes } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import type { Core } from '../engine/engine.js';
import * as layout from '../engine/layout.js';
import { checkSeed, randomBytes } from './entropy.js';
import { succeed } from './hashing.js';
import { checkKeySize, type Suite } from './suite.js';

export interface KeyPair {
  publicKey: Bytes;
  secretKey: Bytes;
}

const KEY_FAULTS: Record<number, string> = {
  [layout.KEY_HEADER]: 'its first byte is wrong',
  [layout.KEY_COEFFICIENT]: 'a coefficient is out of range',
  [layout.KEY_SINGULAR]: 'f has no inverse',
  [layout.KEY_EQUATION]: 'it does not solve the NTRU equation, so it is damaged',
  [layout.KEY_QUALITY]: 'its basis is too long to sign with safely',
  [layout.KEY_HASH]: 'its stored hash of the public key is wrong',
};

export const readPublicKey = ({ heap }: Core, suite: Suite): Bytes =>
  heap.slice(layout.PUBLIC_KEY, layout.PUBLIC_KEY + suite.publicKeySize);

export const readSecretKey = ({ heap }: Core, suite: Suite): Bytes =>
  heap.slice(layout.SECRET_KEY, layout.SECRET_KEY + suite.secretKeySize);

export function generateKeys(core: Core, suite: Suite, given?: Uint8Array): KeyPair {
  const seed = given === undefined ? randomBytes() : given;
  checkSeed(seed, 'seed');
  try {
    core.heap.set(seed, layout.WINDOW);
    succeed(core.calls.keygen(core.io, suite.packed, seed.length));
    return { publicKey: readPublicKey(core, suite), secretKey: readSecretKey(core, suite) };
  } finally {
    core.heap.fill(0, layout.WINDOW, layout.SIGNER);
    if (!given) seed.fill(0);
  }
}

/** Runs `use` with the key prepared in the core. It is given the prepared key's size. */
export function withSecretKey<T>(
  core: Core,
  suite: Suite,
  secretKey: Uint8Array,
  use: (size: number) => T,
): T {
  checkBytes(secretKey, 'secretKey');
  checkKeySize(secretKey, 'secretKey', suite.secretKeySize, suite);
  let size = 0;
  try {
    core.heap.set(secretKey, layout.SECRET_KEY);
    const result = core.calls.prepareSigner(core.io, suite.packed, suite.secretKeySize);
    if (result in KEY_FAULTS)
      throw new FalconError(
        'INVALID_KEY',
        `secretKey is not a ${suite.name} key: ${KEY_FAULTS[result]}`,
      );
    size = succeed(result);
    return use(size);
  } finally {
    core.heap.fill(0, layout.SECRET_KEY, layout.SIGNER + size);
  }
}

/** Runs `use` with a prepared key copied back into the core. */
export function withPreparedKey<T>({ heap }: Core, prepared: Uint8Array, use: () => T): T {
  try {
    heap.set(prepared, layout.SIGNER);
    return use();
  } finally {
    heap.fill(0, layout.SIGNER, layout.SIGNER + prepared.length);
  }
}

/** The public key of the prepared key that is in the core. */
export function derivePublicKey(core: Core, suite: Suite): Bytes {
  succeed(core.calls.signerPublicKey(core.io));
  return readPublicKey(core, suite);
}
