import { type Abortable, signalOf } from './core/base/abort.js';
import { bytesOf, checkOptions } from './core/base/arguments.js';
import { FalconError } from './core/base/errors.js';
import {
  STREAM_OPTIONS,
  type StreamOptions,
  type StreamSource,
  streamOptionsOf,
} from './core/base/source.js';
import { nodeModule } from './core/engine/addon.js';
import { selection } from './core/engine/selection.js';
import { seedOf } from './core/scheme/entropy.js';
import { type AnySignOptions, signRequestOf } from './core/scheme/sign-steps.js';
import { type FramingOptions, keyBytesOf, type Suite } from './core/scheme/suite.js';
import { suites } from './core/scheme/suites.js';
import {
  boundedSignature,
  type Item,
  itemOf,
  listItems,
  publicKeyBytesOf,
  verifyFrameOf,
} from './core/scheme/verify-steps.js';
import { Admission } from './pool/admission.js';
import { hashInWorkers, mostBytesInFlight, verifyInWorkers } from './pool/large-calls.js';
import { BATCHES_PER_WORKER, Scheduler } from './pool/scheduler.js';
import { makeSigner } from './pool/signer.js';
import { builtInWorker } from './pool/threads.js';
import type { Pool, PoolOptions } from './pool/types.js';

export type { Abortable } from './core/base/abort.js';
export { FalconError } from './core/base/errors.js';
export type { WorkerLike } from './pool/threads.js';
export type { Pool, PoolOptions, PoolSigner } from './pool/types.js';

type Scheme = { name: string } | string;

function suiteOf(scheme: Scheme): Suite {
  const suite = suites.get(typeof scheme === 'string' ? scheme : scheme?.name);
  if (!suite)
    throw new TypeError(
      `scheme must be a scheme object, or one of ${[...suites.keys()].join(', ')}`,
    );
  return suite;
}

function onlySignal(options: Abortable): AbortSignal | undefined {
  checkOptions(options, ['signal']);
  return signalOf(options);
}

const secretKeyOf = (suite: Suite, given: unknown): Uint8Array =>
  keyBytesOf(given, 'secretKey', suite.secretKeySize, suite);

/** Copies: posting a view would send its whole buffer, and the caller may reuse it meanwhile. */
const keyAndSignature = (
  suite: Suite,
  publicKey: unknown,
  signature: unknown,
): Required<Omit<Item, 'message'>> => ({
  signature: boundedSignature(bytesOf(signature, 'signature')).slice(),
  publicKey: publicKeyBytesOf(suite, publicKey).slice(),
});

const coreCount = (): number =>
  nodeModule<typeof import('node:os')>('node:os')?.availableParallelism() ??
  globalThis.navigator?.hardwareConcurrency ??
  2;

function schedulerOf(size: number, createWorker: PoolOptions['createWorker']): Scheduler {
  if (createWorker !== undefined && typeof createWorker !== 'function')
    throw new TypeError('options.createWorker must be a function');
  const engine = createWorker ? undefined : selection.core().forWorker;
  if (!createWorker && !engine) {
    throw new FalconError(
      'ENGINE_UNAVAILABLE',
      `the ${selection.name()} engine cannot be sent to a worker: use the createWorker option`,
    );
  }
  return new Scheduler({ size, engine, createWorker: createWorker ?? builtInWorker });
}

/**
 * Workers run the engine that is in use now. An idle pool does not keep a process alive.
 *
 * @example
 * await using pool = createPool({ maxPendingBytes: 64 << 20 });
 * const signature = await (await pool.signer(falcon512, secretKey)).sign(message);
 * @throws `FalconError`: `ENGINE_UNAVAILABLE` if the engine cannot be sent to a worker.
 */
export function createPool(options: PoolOptions = {}): Pool {
  checkOptions(options, ['size', 'maxPending', 'maxPendingBytes', 'createWorker']);
  const {
    size = coreCount(),
    maxPending = 1024,
    maxPendingBytes = Number.MAX_SAFE_INTEGER,
    createWorker,
  } = options;
  for (const [name, value] of Object.entries({ size, maxPending, maxPendingBytes })) {
    if (!Number.isInteger(value) || value < 1)
      throw new TypeError(`options.${name} must be a whole number, 1 or more`);
  }
  const scheduler = schedulerOf(size, createWorker);
  const admission = new Admission(scheduler, { maxPending, maxPendingBytes });

  // In each call the options come first: they are the caller's code, and could change the bytes.
  return {
    size,
    get pending() {
      return admission.pending;
    },
    get pendingBytes() {
      return admission.pendingBytes;
    },
    async keygen(scheme: Scheme, seed?: Uint8Array, options: Abortable = {}) {
      const [{ name }, signal] = [suiteOf(scheme), onlySignal(options)];
      const view = seed === undefined ? seed : seedOf(seed, 'seed');
      return admission.call(0, signal, ({ step }) =>
        step({ op: 'keygen', scheme: name, secret: view?.slice() }),
      );
    },
    async sign(
      scheme: Scheme,
      given: Uint8Array,
      secretKey: Uint8Array,
      options: AnySignOptions & Abortable = {},
    ) {
      const suite = suiteOf(scheme);
      const [request, signal] = [signRequestOf(suite, options, ['signal']), signalOf(options)];
      const [message, secret] = [bytesOf(given, 'message'), secretKeyOf(suite, secretKey)];
      return admission.call(message.length, signal, ({ step }) =>
        step({
          op: 'sign',
          scheme: suite.name,
          data: message.slice(),
          secret: secret.slice(),
          request,
        }),
      );
    },
    async verify(
      scheme: Scheme,
      signature: Uint8Array,
      given: Uint8Array,
      publicKey: Uint8Array,
      options: FramingOptions & Abortable = {},
    ) {
      const suite = suiteOf(scheme);
      const [frame, signal] = [verifyFrameOf(suite, options, ['signal']), signalOf(options)];
      const [message, small] = [
        bytesOf(given, 'message'),
        keyAndSignature(suite, publicKey, signature),
      ];
      return admission.call(message.length, signal, ({ step }) =>
        step({ op: 'verify', scheme: suite.name, frame, ...small, data: message.slice() }),
      );
    },
    async verifyMany(
      scheme: Scheme,
      items: readonly Item[],
      options: FramingOptions & Abortable = {},
    ) {
      const suite = suiteOf(scheme);
      const [frame, signal] = [verifyFrameOf(suite, options, ['signal']), signalOf(options)];
      admission.check(0);
      const [listed, lanes] = [listItems(items, true), size * BATCHES_PER_WORKER];
      return admission.call(mostBytesInFlight(listed, lanes), signal, (call) =>
        verifyInWorkers(
          call,
          { scheme: suite.name, frame },
          listed.length,
          (i) => itemOf(listed[i], i, frame, true),
          lanes,
        ),
      );
    },
    async verifyStream(
      scheme: Scheme,
      signature: Uint8Array,
      source: StreamSource,
      publicKey: Uint8Array,
      options: FramingOptions & StreamOptions = {},
    ) {
      const suite = suiteOf(scheme);
      const [frame, reading] = [
        verifyFrameOf(suite, options, STREAM_OPTIONS),
        streamOptionsOf(options),
      ];
      const start = {
        op: 'verifyStream',
        scheme: suite.name,
        frame,
        ...keyAndSignature(suite, publicKey, signature),
      } as const;
      return admission.call(0, reading.signal, async (call) =>
        call.step({ ...start, stream: await hashInWorkers(call, start, source, reading) }),
      );
    },
    async signer(scheme: Scheme, secretKey: Uint8Array, options: Abortable = {}) {
      const [suite, signal] = [suiteOf(scheme), onlySignal(options)];
      return makeSigner(scheduler, admission, suite, secretKeyOf(suite, secretKey), signal);
    },
    close: () => admission.close(false),
    [Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose')]: () => admission.close(false),
    terminate: () => admission.close(true),
  } as unknown as Pool;
}
