import { checkBytes, checkOptions } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import type { Core, Selection } from '../engine/engine.js';
import {
  INVALID_SIGNATURE,
  KEY_HEADER,
  MAX_SIGNATURE_SIZE,
  PUBLIC_KEY,
  SIGNATURE,
  STREAM,
  VERIFIER,
  VERIFIER_HEAD_SIZE,
} from '../engine/layout.js';
import {
  absorb,
  absorbSource,
  loadFrame,
  parkStream,
  type StreamSource,
  succeed,
} from './hashing.js';
import {
  checkKeySize,
  type Format,
  type Frame,
  type FramingOptions,
  PLAIN,
  type Suite,
} from './suite.js';

export interface VerifyOptions {
  /** `'any'` accepts all three formats. One signature then has three valid encodings. */
  format?: 'any' | Format;
}

/** A public key, checked and transformed once. */
export interface Verifier<Options = VerifyOptions> {
  /** The name of the scheme that made it. */
  readonly scheme: string;
  verify(signature: Uint8Array, message: Uint8Array, options?: Options): boolean;
  verifyStream(signature: Uint8Array, source: StreamSource, options?: Options): Promise<boolean>;
}

/** Sizes in bytes. `seed` and `signRand` are what we draw; any length from 32 up is taken. */
export interface Lengths {
  readonly seed: number;
  readonly publicKey: number;
  readonly secretKey: number;
  readonly signRand: number;
  /** Absent for the compressed format, whose length varies. */
  readonly signature?: number;
}

export interface VerifyingScheme<Options = VerifyOptions> {
  /** The name under which it is exported. */
  readonly name: string;
  readonly info: { readonly type: 'falcon' };
  readonly lengths: Lengths;
  /** `false` for anything but a valid signature under a valid key. Throws for a key of the wrong length. */
  verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
    options?: Options,
  ): boolean;
  /** Throws for any invalid key. */
  verifier(publicKey: Uint8Array): Verifier<Options>;
}

function readOptions({ framing, format }: Suite, options?: FramingOptions): Frame {
  if (options === undefined) return PLAIN;
  checkOptions(options, framing.verifyOptions);
  return framing.frame(options, format);
}

/** Prepares the key in the core, and gives the status. */
function tryPublicKey({ heap, io, calls }: Core, suite: Suite, publicKey: Uint8Array): number {
  checkBytes(publicKey, 'publicKey');
  checkKeySize(publicKey, 'publicKey', suite.publicKeySize, suite);
  heap.set(publicKey, PUBLIC_KEY);
  return calls.prepareVerifier(io, suite.packed, suite.publicKeySize);
}

export function loadPublicKey(core: Core, suite: Suite, publicKey: Uint8Array): void {
  const status = tryPublicKey(core, suite, publicKey);
  if (status === 0) return;
  const cause = status === KEY_HEADER ? 'its first byte is wrong' : 'a coefficient is out of range';
  const hint = suite.framing.id === 2 ? '; publicKeyFromRound3 converts a round-3 key' : '';
  throw new FalconError('INVALID_KEY', `publicKey is not a ${suite.name} key: ${cause}${hint}`);
}

/** Gives its size. One too long for any format goes in as empty, which is just as invalid. */
function loadSignature({ heap }: Core, signature: Uint8Array): number {
  if (signature.length > MAX_SIGNATURE_SIZE) return 0;
  heap.set(signature, SIGNATURE);
  return signature.length;
}

function start(core: Core, signature: Uint8Array, frame: Frame): number {
  const size = loadSignature(core, signature);
  succeed(core.calls.verifyStart(core.io, size, loadFrame(core, frame)));
  return size;
}

function finish({ io, calls }: Core, size: number, frame: Frame): boolean {
  const status = calls.verifyFinish(io, size);
  return status !== INVALID_SIGNATURE && succeed(status, frame) === 0;
}

function verifyLoaded(
  core: Core,
  signature: Uint8Array,
  message: Uint8Array,
  frame: Frame,
): boolean {
  const size = start(core, signature, frame);
  absorb(core, message);
  return finish(core, size, frame);
}

function makeVerifier(core: Core, suite: Suite, publicKey: Uint8Array): Verifier<FramingOptions> {
  loadPublicKey(core, suite, publicKey);
  const key = core.heap.slice(VERIFIER, VERIFIER + VERIFIER_HEAD_SIZE + 2 * suite.degree);
  return {
    scheme: suite.name,
    verify(signature, message, options) {
      const frame = readOptions(suite, options);
      checkBytes(signature, 'signature');
      checkBytes(message, 'message');
      core.heap.set(key, VERIFIER);
      return verifyLoaded(core, signature, message, frame);
    },
    async verifyStream(signature, source, options) {
      const frame = readOptions(suite, options);
      checkBytes(signature, 'signature');
      core.heap.set(key, VERIFIER);
      const size = start(core, signature, frame);
      // The caller may reuse the array while we wait.
      const kept = core.heap.slice(SIGNATURE, SIGNATURE + size);
      const stream = parkStream(core);
      await absorbSource(core, stream, source);
      core.heap.set(key, VERIFIER);
      core.heap.set(stream, STREAM);
      return finish(core, loadSignature(core, kept), frame);
    },
  };
}

export function verifyingScheme(suite: Suite, engine: Selection): VerifyingScheme<FramingOptions> {
  const { name, publicKeySize, secretKeySize, signatureSize } = suite;
  const lengths = { seed: 48, publicKey: publicKeySize, secretKey: secretKeySize, signRand: 48 };
  return Object.freeze({
    name,
    info: Object.freeze({ type: 'falcon' }),
    lengths: Object.freeze(signatureSize ? { ...lengths, signature: signatureSize } : lengths),
    verify(
      signature: Uint8Array,
      message: Uint8Array,
      publicKey: Uint8Array,
      options?: FramingOptions,
    ) {
      // Options come first: their getters are the caller's code, and may use the core.
      const frame = readOptions(suite, options);
      checkBytes(signature, 'signature');
      checkBytes(message, 'message');
      const core = engine.core();
      return (
        tryPublicKey(core, suite, publicKey) === 0 && verifyLoaded(core, signature, message, frame)
      );
    },
    verifier: (publicKey: Uint8Array) => makeVerifier(engine.core(), suite, publicKey),
  });
}
