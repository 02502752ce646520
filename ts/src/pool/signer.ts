// A key that each worker prepares once.
import { type Abortable, signalOf } from '../core/base/abort.js';
import { type Bytes, bytesOf } from '../core/base/arguments.js';
import { STREAM_OPTIONS, streamOptionsOf } from '../core/base/source.js';
import { disposedError } from '../core/scheme/secret-keys.js';
import { type AnySignOptions, signRequestOf } from '../core/scheme/sign-steps.js';
import { DISPOSE } from '../core/scheme/signing.js';
import type { Suite } from '../core/scheme/suite.js';
import type { Admission, PendingCall } from './admission.js';
import { hashInWorkers } from './large-calls.js';
import type { Scheduler } from './scheduler.js';
import type { PoolSigner } from './types.js';

/** Keeps a key in the pool while it has holders: its signer, and each call that it has made. */
class Lease {
  readonly keyId: number;
  readonly #scheduler: Scheduler;
  #holders = 1;
  ended = false;

  constructor(scheduler: Scheduler, keyId: number) {
    this.#scheduler = scheduler;
    this.keyId = keyId;
  }

  async during<T>(work: () => Promise<T>): Promise<T> {
    if (this.ended) throw disposedError();
    this.#holders++;
    try {
      return await work();
    } finally {
      this.#release();
    }
  }

  end(): void {
    if (!this.ended) this.#release();
    this.ended = true;
  }

  #release(): void {
    if (--this.#holders === 0) this.#scheduler.removeKey(this.keyId);
  }
}

/** Ends the lease of a signer that was dropped without `dispose`. */
const dropped = /* @__PURE__ */ (() =>
  globalThis.FinalizationRegistry && new FinalizationRegistry((lease: Lease) => lease.end()))();

function signerOf(
  admission: Admission,
  suite: Suite,
  lease: Lease,
  publicKey: Bytes,
): PoolSigner<AnySignOptions> {
  // Each method uses this, so a method that is kept without its object keeps the key.
  const held = { lease };
  dropped?.register(held, lease);
  const { keyId } = lease;
  const call = (
    bytes: number,
    signal: Abortable['signal'],
    run: (call: PendingCall) => Promise<Bytes>,
  ): Promise<Bytes> => held.lease.during(() => admission.call(bytes, signal, run));
  // A source may never end, and would keep the key for as long.
  const streams = new Set<PendingCall>();
  function dispose(): void {
    held.lease.end();
    for (const stream of streams) stream.fail(disposedError());
  }
  return {
    scheme: suite.name,
    get publicKey() {
      return publicKey.slice();
    },
    async sign(given, options) {
      const request = signRequestOf(suite, options, ['signal']);
      const [signal, message] = [signalOf(options ?? {}), bytesOf(given, 'message')];
      return call(message.length, signal, ({ step }) =>
        step({ op: 'signWith', keyId, data: message.slice(), request }),
      );
    },
    async signStream(source, options) {
      const request = signRequestOf(suite, options, STREAM_OPTIONS);
      const reading = streamOptionsOf(options);
      return call(0, reading.signal, async (pending) => {
        streams.add(pending);
        const stream = await hashInWorkers(
          pending,
          { op: 'signStart', keyId, request },
          source,
          reading,
        ).finally(() => streams.delete(pending));
        return pending.step({ op: 'signFinish', keyId, stream, frame: request.frame });
      });
    },
    dispose,
    [DISPOSE]: dispose,
  };
}

export async function makeSigner(
  scheduler: Scheduler,
  admission: Admission,
  suite: Suite,
  secretKey: Uint8Array,
  signal?: AbortSignal,
): Promise<PoolSigner<AnySignOptions>> {
  admission.check(0);
  const lease = new Lease(
    scheduler,
    scheduler.addKey({ scheme: suite.name, secretKey: secretKey.slice() }),
  );
  try {
    const publicKey = await admission.call<Bytes>(0, signal, ({ step }) =>
      step({ op: 'publicKey', keyId: lease.keyId }),
    );
    return signerOf(admission, suite, lease, publicKey);
  } catch (error) {
    lease.end();
    throw error;
  }
}
