// Secret keys in the core's memory. Only the key of the last signer to be used stays there.
import type { Bytes } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import { type Core, inCore } from '../engine/core.js';
import * as layout from '../engine/layout.js';
import { randomBytes, seedOf } from './entropy.js';
import { succeed } from './hashing.js';
import { keyBytesOf, type Suite } from './suite.js';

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
  const seed = given === undefined ? randomBytes() : seedOf(given, 'seed');
  return inCore(core, () => {
    core.heap.set(seed, layout.WINDOW);
    if (!given) seed.fill(0);
    succeed(core.calls.keygen(core.io, suite.packed, seed.length));
    const keys = { publicKey: readPublicKey(core, suite), secretKey: readSecretKey(core, suite) };
    core.heap.fill(0, layout.WINDOW, layout.SIGNER);
    return keys;
  });
}

/** Wipes the resident key, but for its first `overwritten` bytes. */
function evict(core: Core, overwritten = 0): void {
  if (core.resident)
    core.heap.fill(0, layout.SIGNER + overwritten, layout.SIGNER + core.resident.size);
  core.resident = undefined;
}

/** Runs `use` with the key prepared in the core, and then wipes it. `use` gets the prepared key's size. */
export function withSecretKey<T>(
  core: Core,
  suite: Suite,
  given: Uint8Array,
  use: (size: number) => T,
): T {
  const secretKey = keyBytesOf(given, 'secretKey', suite.secretKeySize, suite);
  return inCore(core, () => {
    evict(core);
    core.heap.set(secretKey, layout.SECRET_KEY);
    const prepare = core.calls[suite.framing.fixedSalt ? 'prepareAlgorand' : 'prepareSigner'];
    const size = prepare(core.io, suite.packed, suite.secretKeySize);
    if (size in KEY_FAULTS)
      throw new FalconError(
        'INVALID_KEY',
        `secretKey is not a ${suite.name} key: ${KEY_FAULTS[size]}`,
      );
    const result = use(succeed(size));
    core.heap.fill(0, layout.SECRET_KEY, layout.SIGNER + size);
    return result;
  });
}

/** The public key of the prepared key that is in the core. */
export function derivePublicKey(core: Core, suite: Suite): Bytes {
  succeed(core.calls.signerPublicKey(core.io));
  return readPublicKey(core, suite);
}

/** A secret key with its tree built. */
export interface PreparedKey {
  readonly core: Core;
  readonly suite: Suite;
  readonly publicKey: Bytes;
  /** Throws if it has been disposed. */
  check(): void;
  /** Runs `work` with the key in the core. */
  use<T>(work: () => T): T;
  dispose(): void;
}

interface Residency {
  readonly core: Core;
  readonly size: number;
}

function leave(residency: Residency): void {
  if (residency.core.resident === residency) evict(residency.core);
}

/** Where nothing tells us that a signer has been dropped, its key does not stay in the core. */
const dropped = /* @__PURE__ */ (() =>
  globalThis.FinalizationRegistry && new FinalizationRegistry(leave))();

export const disposedError = (): FalconError =>
  new FalconError('DISPOSED', 'this signer has been disposed');

export function prepareKey(core: Core, suite: Suite, secretKey: Uint8Array): PreparedKey {
  const [prepared, publicKey] = withSecretKey(core, suite, secretKey, (size) => [
    core.heap.slice(layout.SIGNER, layout.SIGNER + size),
    derivePublicKey(core, suite),
  ]);
  const residency = { core, size: prepared.length };
  let [disposed, watched] = [false, false];
  const check = (): void => {
    if (disposed) throw disposedError();
  };
  function moveIn(): void {
    if (!watched) dropped?.register(prepared, residency);
    watched = true;
    evict(core, prepared.length);
    core.heap.set(prepared, layout.SIGNER);
    core.resident = residency;
  }
  return {
    core,
    suite,
    publicKey,
    check,
    use(work) {
      check();
      return inCore(core, () => {
        if (core.resident !== residency) moveIn();
        const result = work();
        if (!dropped) evict(core);
        return result;
      });
    },
    dispose() {
      disposed = true;
      prepared.fill(0);
      leave(residency);
    },
  };
}
