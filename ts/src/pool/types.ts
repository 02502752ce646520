// The pool as its users see it.
import type { Abortable } from '../core/base/abort.js';
import type { Bytes } from '../core/base/arguments.js';
import type { StreamOptions, StreamSource } from '../core/base/source.js';
import type { KeyPair } from '../core/scheme/secret-keys.js';
import type { SigningScheme, SignOptions } from '../core/scheme/signing.js';
import type { BatchItem, VerifyingScheme, VerifyOptions } from '../core/scheme/verifying.js';
import type { WorkerLike } from './threads.js';

export interface PoolOptions {
  /** The most workers; by default, one for each core. They start when there is work. */
  size?: number;
  /** Calls beyond this many, waiting or running, reject with `POOL_FULL`. 1,024 by default. */
  maxPending?: number;
  /** Calls whose messages would bring the pending ones past this many bytes reject with `POOL_FULL`,
   * before any copy. No limit by default. A batch counts the part that it has in flight, and a stream 0. */
  maxPendingBytes?: number;
  /** Starts a worker file of your own, which calls `servePool` from `falcon-simd/pool/worker`. */
  createWorker?(): WorkerLike;
}

/** A key that each worker prepares once. */
export interface PoolSigner<Options = SignOptions> {
  readonly scheme: string;
  readonly publicKey: Bytes;
  sign(message: Uint8Array, options?: Options & Abortable): Promise<Bytes>;
  signStream(source: StreamSource, options?: Options & StreamOptions): Promise<Bytes>;
  /** Refuses new calls, and stops its streams. Once the other calls are done, wipes the key here and in the workers. */
  dispose(): void;
  [Symbol.dispose](): void;
}

/** The calls of a scheme object, on workers. Each but `verifyMany` copies its arguments before it
 * returns. They reject as those do, or with `POOL_FULL`, `POOL_CLOSED` or `WORKER_FAILED`. */
export interface Pool {
  readonly size: number;
  /** Calls that are waiting or running. */
  readonly pending: number;
  /** The bytes of their messages. */
  readonly pendingBytes: number;
  keygen(
    scheme: { name: string } | string,
    seed?: Uint8Array,
    options?: Abortable,
  ): Promise<KeyPair>;
  sign<O = SignOptions>(
    scheme: SigningScheme<O, never> | string,
    message: Uint8Array,
    secretKey: Uint8Array,
    options?: NoInfer<O> & Abortable,
  ): Promise<Bytes>;
  verify<O = VerifyOptions>(
    scheme: VerifyingScheme<O> | string,
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
    options?: NoInfer<O> & Abortable,
  ): Promise<boolean>;
  /** One call, of any number of items. Leave their bytes unchanged until it settles. */
  verifyMany<O = VerifyOptions>(
    scheme: VerifyingScheme<O> | string,
    items: readonly BatchItem[],
    options?: NoInfer<O> & Abortable,
  ): Promise<boolean[]>;
  /** As a verifier's `verifyStream`, so an invalid key rejects with `INVALID_KEY`. */
  verifyStream<O = VerifyOptions>(
    scheme: VerifyingScheme<O> | string,
    signature: Uint8Array,
    source: StreamSource,
    publicKey: Uint8Array,
    options?: NoInfer<O> & StreamOptions,
  ): Promise<boolean>;
  signer<O = SignOptions>(
    scheme: SigningScheme<O, never> | string,
    secretKey: Uint8Array,
    options?: Abortable,
  ): Promise<PoolSigner<O>>;
  /** Finishes the pending calls, then wipes the keys and stops the workers. */
  close(): Promise<void>;
  /** Stops the workers at once, with no time to wipe. The pending calls reject with `POOL_CLOSED`. */
  terminate(): Promise<void>;
  /** The same as `close`. */
  [Symbol.asyncDispose](): Promise<void>;
}
