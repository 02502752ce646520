// Counts a pool's calls and their bytes, and ends each call exactly once: by its result, by its
// signal, or by the pool's closing.
import { onAbort } from '../core/base/abort.js';
import { FalconError } from '../core/base/errors.js';
import type { Task } from './messages.js';
import { closedError, type Job, type Scheduler } from './scheduler.js';

/** What a call can do while it is pending. */
export interface PendingCall {
  /** Has a worker do one task. */
  step<T>(task: Task): Promise<T>;
  /** Ends the call now. */
  fail(reason: unknown): void;
  /** Called if the call fails, with the reason. */
  onFailure?(reason: unknown): void;
}

export interface Limits {
  maxPending: number;
  maxPendingBytes: number;
}

export class Admission {
  readonly #scheduler: Scheduler;
  readonly #limits: Limits;
  /** The function that fails each pending call. */
  readonly #calls = new Set<(reason: unknown) => void>();
  #bytes = 0;
  #closing?: Promise<void>;
  #drained?: () => void;

  constructor(scheduler: Scheduler, limits: Limits) {
    this.#scheduler = scheduler;
    this.#limits = limits;
  }

  get pending(): number {
    return this.#calls.size;
  }

  get pendingBytes(): number {
    return this.#bytes;
  }

  /** Throws unless a call of this size would be admitted. */
  check(bytes: number): void {
    if (this.#closing) throw closedError();
    const { maxPending, maxPendingBytes } = this.#limits;
    if (this.pending >= maxPending)
      throw new FalconError('POOL_FULL', `the pool is full: ${maxPending} calls are pending`);
    if (this.#bytes + bytes > maxPendingBytes)
      throw new FalconError(
        'POOL_FULL',
        `the pool is full: ${bytes} bytes more would pass maxPendingBytes, ${maxPendingBytes}`,
      );
  }

  /** Admits a call and starts `run` at once, which only then copies its `bytes`. */
  call<T>(
    bytes: number,
    signal: AbortSignal | undefined,
    run: (call: PendingCall) => Promise<T>,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      this.check(bytes);
      if (signal?.aborted) throw signal.reason;
      const jobs = new Set<Job>();
      const end = (): boolean => {
        if (!this.#calls.delete(fail)) return false;
        stopWatching?.();
        this.#bytes -= bytes;
        if (this.pending === 0) this.#drained?.();
        return true;
      };
      const fail = (reason: unknown): void => {
        if (!end()) return;
        for (const job of jobs) this.#scheduler.cancel(job, reason);
        call.onFailure?.(reason);
        reject(reason);
      };
      const call: PendingCall = {
        fail,
        step: <R>(task: Task) =>
          new Promise<R>((done, failed) => {
            const job: Job = {
              task,
              resolve: (value) => jobs.delete(job) && done(value as R),
              reject: (reason) => jobs.delete(job) && failed(reason),
            };
            jobs.add(job);
            if (this.#calls.has(fail)) this.#scheduler.submit(job);
            else this.#scheduler.cancel(job, closedError());
          }),
      };
      const stopWatching = signal && onAbort(signal, () => fail(signal.reason));
      this.#calls.add(fail);
      this.#bytes += bytes;
      try {
        run(call).then((value) => end() && resolve(value), fail);
      } catch (error) {
        fail(error);
      }
    });
  }

  /** Refuses new calls, and stops the workers once the pending ones are done, or dropped if `now`. */
  close(now: boolean): Promise<void> {
    this.#closing ??= new Promise<void>((done) => {
      this.#drained = done;
    }).then(() => this.#scheduler.stop());
    if (now) {
      for (const fail of this.#calls) fail(closedError());
      this.#scheduler.hurry();
    }
    if (this.pending === 0) this.#drained?.();
    return this.#closing;
  }
}
