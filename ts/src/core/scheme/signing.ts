/// <reference lib="esnext.disposable" preserve="true" />
import { type Bytes, checkBytes, checkOptions } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import type { Core, Selection } from '../engine/engine.js';
import { SIGNATURE, SIGNER, STREAM, STREAM_SIZE, WINDOW } from '../engine/layout.js';
import { ENTROPY_OPTIONS, type EntropyOptions, givenEntropy, signingEntropy } from './entropy.js';
import {
  absorb,
  absorbSource,
  loadFrame,
  parkStream,
  type StreamSource,
  succeed,
} from './hashing.js';
import {
  derivePublicKey,
  generateKeys,
  type KeyPair,
  withPreparedKey,
  withSecretKey,
} from './secret-keys.js';
import { type Frame, type FramingOptions, PLAIN, type Suite } from './suite.js';
import { type VerifyingScheme, type VerifyOptions, verifyingScheme } from './verifying.js';

export type SignOptions = EntropyOptions;

/** A secret key with its tree built: about 60 KB for Falcon-512, and 120 KB for Falcon-1024. */
export interface Signer<Options = SignOptions> {
  /** The name of the scheme that made it. */
  readonly scheme: string;
  /** A fresh copy on each read. */
  readonly publicKey: Bytes;
  sign(message: Uint8Array, options?: Options): Bytes;
  signStream(source: StreamSource, options?: Options): Promise<Bytes>;
  /** Wipes the key. Signing then throws. */
  dispose(): void;
  [Symbol.dispose](): void;
}

export interface SigningScheme<Sign = SignOptions, Verify = VerifyOptions>
  extends VerifyingScheme<Verify> {
  /** A seed of 32 bytes or more gives the same key in every release. Use it for one degree only. */
  keygen(seed?: Uint8Array): KeyPair;
  getPublicKey(secretKey: Uint8Array): Bytes;
  sign(message: Uint8Array, secretKey: Uint8Array, options?: Sign): Bytes;
  /** For more than one signature with a key. */
  signer(secretKey: Uint8Array): Signer<Sign>;
}

export type AnySignOptions = EntropyOptions & FramingOptions;

export const DISPOSE: typeof Symbol.dispose =
  Symbol.dispose ?? /* @__PURE__ */ Symbol.for('Symbol.dispose');

interface Request {
  frame: Frame;
  entropy: Uint8Array;
}

/** Runs before anything enters the core: the options are the caller's code, and may use it too. */
function readOptions({ framing, format }: Suite, options?: AnySignOptions): Request {
  if (options === undefined) return { frame: PLAIN, entropy: signingEntropy() };
  checkOptions(options, [...ENTROPY_OPTIONS, ...framing.signOptions]);
  return {
    frame: framing.frame(options, format),
    entropy: givenEntropy(options) ?? signingEntropy(),
  };
}

function start(core: Core, { frame, entropy }: Request): void {
  core.heap.set(entropy, WINDOW);
  const status = core.calls.signStart(core.io, entropy.length, loadFrame(core, frame));
  core.heap.fill(0, WINDOW, WINDOW + entropy.length);
  entropy.fill(0);
  succeed(status);
}

const finish = ({ heap, io, calls }: Core, frame: Frame): Bytes =>
  heap.slice(SIGNATURE, SIGNATURE + succeed(calls.signFinish(io), frame));

function signLoaded(core: Core, message: Uint8Array, request: Request): Bytes {
  try {
    start(core, request);
    absorb(core, message);
    return finish(core, request.frame);
  } finally {
    core.heap.fill(0, STREAM, STREAM + STREAM_SIZE);
  }
}

function makeSigner(core: Core, suite: Suite, secretKey: Uint8Array): Signer<AnySignOptions> {
  const [prepared, publicKey] = withSecretKey(core, suite, secretKey, (size) => [
    core.heap.slice(SIGNER, SIGNER + size),
    derivePublicKey(core, suite),
  ]);
  let disposed = false;
  const withKey = <T>(use: () => T): T => {
    if (disposed) throw new FalconError('DISPOSED', 'this signer has been disposed');
    return withPreparedKey(core, prepared, use);
  };
  const dispose = (): void => {
    disposed = true;
    prepared.fill(0);
  };
  return {
    scheme: suite.name,
    get publicKey() {
      return publicKey.slice();
    },
    sign(message, options) {
      const request = readOptions(suite, options);
      checkBytes(message, 'message');
      return withKey(() => signLoaded(core, message, request));
    },
    async signStream(source, options) {
      const request = readOptions(suite, options);
      withKey(() => start(core, request));
      const stream = parkStream(core);
      try {
        await absorbSource(core, stream, source);
        return withKey(() => {
          core.heap.set(stream, STREAM);
          return finish(core, request.frame);
        });
      } finally {
        stream.fill(0);
      }
    },
    dispose,
    [DISPOSE]: dispose,
  };
}

export function signingScheme(
  suite: Suite,
  engine: Selection,
): SigningScheme<AnySignOptions, FramingOptions> {
  return Object.freeze({
    ...verifyingScheme(suite, engine),
    keygen: (seed?: Uint8Array) => generateKeys(engine.core(), suite, seed),
    getPublicKey(secretKey: Uint8Array) {
      const core = engine.core();
      return withSecretKey(core, suite, secretKey, () => derivePublicKey(core, suite));
    },
    sign(message: Uint8Array, secretKey: Uint8Array, options?: AnySignOptions) {
      const request = readOptions(suite, options);
      checkBytes(message, 'message');
      const core = engine.core();
      return withSecretKey(core, suite, secretKey, () => signLoaded(core, message, request));
    },
    signer: (secretKey: Uint8Array) => makeSigner(engine.core(), suite, secretKey),
  });
}
