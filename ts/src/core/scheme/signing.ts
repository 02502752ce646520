/// <reference lib="esnext.disposable" preserve="true" />
import { type Bytes, bytesOf } from '../base/arguments.js';
import {
  readSource,
  STREAM_OPTIONS,
  type StreamOptions,
  type StreamSource,
  streamOptionsOf,
} from '../base/source.js';
import type { Selection } from '../engine/engine.js';
import { verifyInGroups } from './batches.js';
import type { EntropyOptions } from './entropy.js';
import { absorbParked } from './hashing.js';
import {
  derivePublicKey,
  generateKeys,
  type KeyPair,
  type PreparedKey,
  prepareKey,
  withSecretKey,
} from './secret-keys.js';
import {
  type AnySignOptions,
  finishSigning,
  signLoaded,
  signRequestOf,
  startSigning,
  withEntropy,
} from './sign-steps.js';
import type { FramingOptions, Suite } from './suite.js';
import { type VerifyingScheme, type VerifyOptions, verifyingScheme } from './verifying.js';

export type SignOptions = EntropyOptions;

/** A secret key with its tree built: about 60 KB for Falcon-512, and 120 KB for Falcon-1024. */
export interface Signer<Options = SignOptions> {
  /** The name of the scheme that made it. */
  readonly scheme: string;
  /** A fresh copy on each read. */
  readonly publicKey: Bytes;
  /**
   * @example const signature = signer.sign(new TextEncoder().encode('pay alice'));
   * @throws `FalconError`: `DISPOSED`, `NO_RANDOMNESS`, or `INVALID_LENGTH` for an option.
   */
  sign(message: Uint8Array, options?: Options): Bytes;
  /**
   * Signs a message of any size in flat memory, and lets other tasks run meanwhile.
   *
   * @example const signature = await signer.signStream(file, { signal, length: file.size });
   * @throws What `sign` or the source throws, or a `TypeError` for a source that has been read.
   */
  signStream(source: StreamSource, options?: Options & StreamOptions): Promise<Bytes>;
  /** Wipes the key. Signing then throws. */
  dispose(): void;
  [Symbol.dispose](): void;
}

export interface SigningScheme<Sign = SignOptions, Verify = VerifyOptions>
  extends VerifyingScheme<Verify> {
  /**
   * A seed of 32 bytes or more gives the same key in every release. Use it for one degree only.
   *
   * @example const { publicKey, secretKey } = falcon512.keygen();
   * @throws `FalconError`: `INVALID_LENGTH` for a short seed, or `NO_RANDOMNESS`.
   */
  keygen(seed?: Uint8Array): KeyPair;
  /**
   * @example const publicKey = falcon512.getPublicKey(secretKey);
   * @throws `FalconError`: `INVALID_KEY`.
   */
  getPublicKey(secretKey: Uint8Array): Bytes;
  /**
   * @example const signature = falcon512.sign(message, secretKey);
   * @throws `FalconError`: `INVALID_KEY`, `NO_RANDOMNESS`, or `INVALID_LENGTH` for an option.
   */
  sign(message: Uint8Array, secretKey: Uint8Array, options?: Sign): Bytes;
  /**
   * For more than one signature with a key.
   *
   * @example using signer = falcon512.signer(secretKey);
   * @throws `FalconError`: `INVALID_KEY`.
   */
  signer(secretKey: Uint8Array): Signer<Sign>;
}

export const DISPOSE: typeof Symbol.dispose =
  Symbol.dispose ?? /* @__PURE__ */ Symbol.for('Symbol.dispose');

function makeSigner(key: PreparedKey): Signer<AnySignOptions> {
  const { core, suite, dispose } = key;
  return {
    scheme: suite.name,
    get publicKey() {
      return key.publicKey.slice();
    },
    sign(given, options) {
      const request = withEntropy(suite, signRequestOf(suite, options));
      const message = bytesOf(given, 'message');
      return key.use(() => signLoaded(core, suite, message, request));
    },
    async signStream(source, options) {
      const request = signRequestOf(suite, options, STREAM_OPTIONS);
      const reading = streamOptionsOf(options);
      const stream = startSigning(key, withEntropy(suite, request));
      try {
        await readSource(source, reading, (piece) => {
          key.check();
          absorbParked(core, stream, piece);
        });
        return finishSigning(key, stream, request.frame);
      } finally {
        stream.state.fill(0);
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
    ...verifyingScheme(suite, engine, verifyInGroups),
    keygen: (seed?: Uint8Array) => generateKeys(engine.core(), suite, seed),
    getPublicKey(secretKey: Uint8Array) {
      const core = engine.core();
      return withSecretKey(core, suite, secretKey, () => derivePublicKey(core, suite));
    },
    sign(given: Uint8Array, secretKey: Uint8Array, options?: AnySignOptions) {
      const request = withEntropy(suite, signRequestOf(suite, options));
      const [message, core] = [bytesOf(given, 'message'), engine.core()];
      return withSecretKey(core, suite, secretKey, () => signLoaded(core, suite, message, request));
    },
    signer: (secretKey: Uint8Array) => makeSigner(prepareKey(engine.core(), suite, secretKey)),
  });
}
