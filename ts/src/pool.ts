import { type Bytes, checkBytes, checkOptions, concatBytes } from './core/base/arguments.js';
import { FalconError } from './core/base/errors.js';
import { nodeModule } from './core/engine/addon.js';
import { selection } from './core/engine/selection.js';
import { ENTROPY_OPTIONS, givenEntropy } from './core/scheme/entropy.js';
import type { KeyPair } from './core/scheme/secret-keys.js';
import {
  type AnySignOptions,
  DISPOSE,
  type SigningScheme,
  type SignOptions,
} from './core/scheme/signing.js';
import type { FramingOptions, Suite } from './core/scheme/suite.js';
import { suites } from './core/scheme/suites.js';
import type { VerifyingScheme, VerifyOptions } from './core/scheme/verifying.js';
import { Scheduler } from './pool/scheduler.js';
import { builtInWorker, type WorkerLike } from './pool/threads.js';

export { FalconError } from './core/base/errors.js';
export type { WorkerLike } from './pool/threads.js';

export interface PoolOptions {
  /** The most workers; by default, one for each core. They start when there is work. */
  size?: number;
  /** Calls beyond this many, waiting or running, reject with `POOL_FULL`. 1,024 by default. */
  maxPending?: number;
  /** Starts a worker file of your own, which calls `servePool` from `falcon-simd/pool/worker`. */
  createWorker?(): WorkerLike;
}

export interface Abortable {
  /** Rejects the call at once, with the signal's reason. */
  signal?: AbortSignal;
}

/** A key that each worker prepares once. */
export interface PoolSigner<Options = SignOptions> {
  readonly scheme: string;
  readonly publicKey: Bytes;
  sign(message: Uint8Array, options?: Options & Abortable): Promise<Bytes>;
  /** Refuses new calls. Once the earlier ones are done, wipes the key here and in the workers. */
  dispose(): void;
  [Symbol.dispose](): void;
}

/** The calls of a scheme object, on workers. Each copies its arguments before it returns. */
export interface Pool {
  readonly size: number;
  /** Calls that are waiting or running. */
  readonly pending: number;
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

type Scheme = { name: string } | string;
type CallOptions = AnySignOptions & Abortable;

function suiteOf(scheme: Scheme): Suite {
  const suite = suites.get(typeof scheme === 'string' ? scheme : scheme?.name);
  if (!suite)
    throw new TypeError(
      `scheme must be a scheme object, or one of ${[...suites.keys()].join(', ')}`,
    );
  return suite;
}

/** Posting a view would send its whole buffer, and the caller may reuse it meanwhile. */
function copy(bytes: Uint8Array, name: string): Bytes {
  checkBytes(bytes, name);
  return concatBytes(bytes);
}

function signalOf(options: Abortable, others: readonly string[] = []): AbortSignal | undefined {
  checkOptions(options, ['signal', ...others]);
  const { signal } = options;
  if (signal !== undefined && typeof signal?.addEventListener !== 'function')
    throw new TypeError('options.signal must be an AbortSignal');
  return signal;
}

/** Checks the options here, and gives a copy that can be posted, or nothing if none is set. */
function portableOptions(
  { framing, format }: Suite,
  options: CallOptions,
): AnySignOptions | undefined {
  framing.frame(options, format);
  const { context, prehash, externalMu, format: accepted }: FramingOptions = options;
  const portable = {
    context: context && concatBytes(context),
    prehash,
    externalMu,
    format: accepted,
    entropy: givenEntropy(options),
  };
  return Object.values(portable).some((value) => value !== undefined) ? portable : undefined;
}

const signSignal = (suite: Suite, options: CallOptions): AbortSignal | undefined =>
  signalOf(options, [...ENTROPY_OPTIONS, ...suite.framing.signOptions]);

async function makeSigner(
  scheduler: Scheduler,
  suite: Suite,
  secretKey: Uint8Array,
  signal?: AbortSignal,
): Promise<PoolSigner<AnySignOptions>> {
  const keyId = scheduler.addKey({ scheme: suite.name, secretKey: copy(secretKey, 'secretKey') });
  // Calls that were made before dispose() still get the key.
  let [disposed, calls] = [false, 0];
  const release = (): void => {
    if (disposed && calls === 0) scheduler.removeKey(keyId);
  };
  const dispose = (): void => {
    disposed = true;
    release();
  };
  const publicKey = await scheduler
    .submit<Bytes>({ op: 'publicKey', keyId }, signal)
    .catch((error) => {
      dispose();
      throw error;
    });
  return {
    scheme: suite.name,
    get publicKey() {
      return publicKey.slice();
    },
    async sign(message, options = {}) {
      const signal = signSignal(suite, options);
      if (disposed) throw new FalconError('DISPOSED', 'this signer has been disposed');
      const given = { message: copy(message, 'message'), options: portableOptions(suite, options) };
      calls++;
      try {
        return await scheduler.submit({ op: 'signWith', keyId, ...given }, signal);
      } finally {
        calls--;
        release();
      }
    },
    dispose,
    [DISPOSE]: dispose,
  };
}

const coreCount = (): number =>
  nodeModule<typeof import('node:os')>('node:os')?.availableParallelism() ??
  globalThis.navigator?.hardwareConcurrency ??
  2;

/** Workers run the engine that is in use now. An idle pool does not keep a process alive. */
export function createPool(options: PoolOptions = {}): Pool {
  checkOptions(options, ['size', 'maxPending', 'createWorker']);
  const { size = coreCount(), maxPending = 1024, createWorker } = options;
  for (const [name, value] of Object.entries({ size, maxPending })) {
    if (!Number.isInteger(value) || value < 1)
      throw new TypeError(`options.${name} must be a whole number, 1 or more`);
  }
  if (createWorker !== undefined && typeof createWorker !== 'function')
    throw new TypeError('options.createWorker must be a function');
  const engine = createWorker ? undefined : selection.core().forWorker;
  if (!createWorker && !engine) {
    throw new FalconError(
      'ENGINE_UNAVAILABLE',
      `the ${selection.name()} engine cannot be sent to a worker: use the createWorker option`,
    );
  }
  const scheduler = new Scheduler({
    size,
    maxPending,
    engine,
    createWorker: createWorker ?? builtInWorker,
  });

  return {
    size,
    get pending() {
      return scheduler.pending;
    },
    async keygen(scheme: Scheme, seed?: Uint8Array, options: Abortable = {}) {
      const signal = signalOf(options);
      return scheduler.submit(
        {
          op: 'keygen',
          scheme: suiteOf(scheme).name,
          secret: seed === undefined ? seed : copy(seed, 'seed'),
        },
        signal,
      );
    },
    async sign(
      scheme: Scheme,
      message: Uint8Array,
      secretKey: Uint8Array,
      options: CallOptions = {},
    ) {
      const suite = suiteOf(scheme);
      const signal = signSignal(suite, options);
      const given = {
        message: copy(message, 'message'),
        options: portableOptions(suite, options),
        secret: copy(secretKey, 'secretKey'),
      };
      return scheduler.submit({ op: 'sign', scheme: suite.name, ...given }, signal);
    },
    async verify(
      scheme: Scheme,
      signature: Uint8Array,
      message: Uint8Array,
      publicKey: Uint8Array,
      options: CallOptions = {},
    ) {
      const suite = suiteOf(scheme);
      const signal = signalOf(options, suite.framing.verifyOptions);
      const given = {
        signature: copy(signature, 'signature'),
        message: copy(message, 'message'),
        publicKey: copy(publicKey, 'publicKey'),
      };
      return scheduler.submit(
        { op: 'verify', scheme: suite.name, ...given, options: portableOptions(suite, options) },
        signal,
      );
    },
    signer: async (scheme: Scheme, secretKey: Uint8Array, options: Abortable = {}) =>
      makeSigner(scheduler, suiteOf(scheme), secretKey, signalOf(options)),
    close: () => scheduler.close(false),
    [Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose')]: () => scheduler.close(false),
    terminate: () => scheduler.close(true),
  } as unknown as Pool;
}
