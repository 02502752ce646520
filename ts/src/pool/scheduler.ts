// Hands tasks to workers. Every promise that it makes is settled: by an answer, an abort, a worker's
// death or closing.
import { FalconError } from '../core/base/errors.js';
import { onAbort } from './abort.js';
import { type Order, type Outcome, type PooledKey, type Task, wipeTask } from './messages.js';
import { type Thread, type WorkerLike, watch } from './threads.js';

/** A message costs a good part of a signature, so under load tasks go in batches. */
const MAX_BATCH = 32;
/** With a second batch waiting, a worker does not idle while its answer travels. */
const BATCHES_PER_WORKER = 2;

interface Job {
  task: Task;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

interface Slot {
  thread: Thread;
  batches: Job[][];
  knownKeys: Set<number>;
}

export interface SchedulerSettings {
  size: number;
  maxPending: number;
  createWorker(): WorkerLike;
  engine: Order['engine'];
}

function settle(job: Job, outcome: Outcome): void {
  if ('value' in outcome) {
    job.resolve(outcome.value);
    return;
  }
  const { isTypeError, code = 'INTERNAL', message } = outcome.error;
  job.reject(isTypeError ? new TypeError(message) : new FalconError(code, message));
}

export class Scheduler {
  readonly #settings: SchedulerSettings;
  readonly #slots = new Set<Slot>();
  /** In order of arrival. */
  readonly #waiting = new Set<Job>();
  readonly #keys = new Map<number, PooledKey>();
  #running = 0;
  #lastKeyId = 0;
  #dispatchPlanned = false;
  #hurried = false;
  #closing?: Promise<void>;
  #drained?: () => void;

  constructor(settings: SchedulerSettings) {
    this.#settings = settings;
  }

  get pending(): number {
    return this.#waiting.size + this.#running;
  }

  /** Takes over the key's bytes. */
  addKey(key: PooledKey): number {
    this.#keys.set(++this.#lastKeyId, key);
    return this.#lastKeyId;
  }

  /** Only once no call that needs the key is waiting. */
  removeKey(keyId: number): void {
    this.#keys.get(keyId)?.secretKey.fill(0);
    this.#keys.delete(keyId);
    for (const { knownKeys, thread } of this.#slots)
      if (knownKeys.delete(keyId)) thread.send({ forget: keyId });
  }

  submit<T>(task: Task, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      let stopWatching: (() => void) | undefined;
      const ending = (end: (result: never) => void) => (result: unknown) => {
        stopWatching?.();
        this.#waiting.delete(job);
        wipeTask(task);
        end(result as never);
      };
      const job: Job = { task, resolve: ending(resolve), reject: ending(reject) };
      const abort = (): void => {
        job.reject(signal?.reason);
        this.#planDispatch();
      };
      const refusal = signal?.aborted ? signal.reason : this.#refusal();
      if (signal?.aborted || refusal) return job.reject(refusal);
      stopWatching = signal && onAbort(signal, abort);
      this.#waiting.add(job);
      this.#planDispatch();
    });
  }

  /** Refuses new tasks, and stops the workers once the pending ones are done, or dropped if `now`. */
  close(now: boolean): Promise<void> {
    this.#closing ??= new Promise<void>((done) => {
      this.#drained = done;
    }).then(async () => {
      for (const keyId of this.#keys.keys()) this.removeKey(keyId);
      await Promise.all(
        [...this.#slots].map(async (slot) => {
          // Orders are handled in turn, so any answer, or the worker's death, comes after the wiping.
          if (!this.#hurried)
            await new Promise((resolve) =>
              this.#post(slot, [{ task: { op: 'ping' }, resolve, reject: resolve }], []),
            );
          await this.#retire(slot, closed());
        }),
      );
    });
    if (now) {
      this.#hurried = true;
      for (const job of this.#waiting) job.reject(closed());
      for (const slot of this.#slots) this.#dropBatches(slot, closed());
    }
    this.#planDispatch();
    return this.#closing;
  }

  #refusal(): FalconError | undefined {
    if (this.#closing) return closed();
    const { maxPending } = this.#settings;
    return this.pending < maxPending
      ? undefined
      : new FalconError('POOL_FULL', `the pool is full: ${maxPending} calls are pending`);
  }

  /** Waits for the caller's turn to end, so that a burst of calls shares messages. */
  #planDispatch(): void {
    if (this.#dispatchPlanned) return;
    this.#dispatchPlanned = true;
    Promise.resolve().then(() => {
      this.#dispatchPlanned = false;
      this.#dispatch();
    });
  }

  /** Each turn of the loop sends or rejects at least one job. */
  #dispatch(): void {
    while (this.#waiting.size > 0) {
      let slot: Slot | undefined;
      try {
        slot = this.#freestSlot();
        if (!slot) break;
        this.#sendBatch(slot);
      } catch (cause) {
        const error = new FalconError(
          'WORKER_FAILED',
          `cannot use a worker: ${(cause as Error).message}`,
          { cause },
        );
        if (slot) this.#retire(slot, error);
        else for (const job of this.#waiting) job.reject(error);
      }
    }
    if (this.pending === 0) this.#drained?.();
  }

  /** Workers start, and dead ones are replaced, only when there is work for them. */
  #freestSlot(): Slot | undefined {
    const [freest] = [...this.#slots].sort((a, b) => a.batches.length - b.batches.length);
    if (freest?.batches.length === 0) return freest;
    if (this.#slots.size < this.#settings.size) return this.#startSlot();
    return freest.batches.length < BATCHES_PER_WORKER ? freest : undefined;
  }

  #startSlot(): Slot {
    const died = (why: string): void => {
      this.#retire(slot, new FalconError('WORKER_FAILED', `a worker died: ${why}`));
      this.#planDispatch();
    };
    const thread = watch(
      this.#settings.createWorker(),
      (outcomes) => this.#answered(slot, outcomes),
      died,
    );
    const slot: Slot = { thread, batches: [], knownKeys: new Set() };
    thread.hold(false);
    thread.send({ engine: this.#settings.engine });
    this.#slots.add(slot);
    return slot;
  }

  #sendBatch(slot: Slot): void {
    const size = Math.min(
      MAX_BATCH,
      Math.ceil(this.pending / (this.#settings.size * BATCHES_PER_WORKER)),
    );
    const batch: Job[] = [];
    const learn: [number, PooledKey][] = [];
    for (const job of this.#waiting) {
      if (batch.length === size || batch.at(-1)?.task.op === 'keygen') break;
      if ('keyId' in job.task && !slot.knownKeys.has(job.task.keyId)) {
        slot.knownKeys.add(job.task.keyId);
        learn.push([job.task.keyId, this.#keys.get(job.task.keyId) as PooledKey]);
      }
      this.#waiting.delete(job);
      batch.push(job);
    }
    this.#post(slot, batch, learn);
  }

  #post(slot: Slot, batch: Job[], learn: [number, PooledKey][]): void {
    this.#running += batch.length;
    slot.batches.push(batch);
    slot.thread.hold(true);
    slot.thread.send({ learn, tasks: batch.map(({ task }) => task) });
  }

  #answered(slot: Slot, outcomes: Outcome[]): void {
    // A worker file of the user's may post messages of its own.
    if (!Array.isArray(outcomes) || outcomes.length !== slot.batches[0]?.length) return;
    const batch = slot.batches.shift() as Job[];
    this.#running -= batch.length;
    if (slot.batches.length === 0) slot.thread.hold(false);
    for (const [i, job] of batch.entries()) settle(job, outcomes[i]);
    this.#planDispatch();
  }

  #dropBatches(slot: Slot, error: FalconError): void {
    for (const job of slot.batches.splice(0).flat()) {
      this.#running--;
      job.reject(error);
    }
  }

  #retire(slot: Slot, error: FalconError): unknown {
    this.#dropBatches(slot, error);
    if (!this.#slots.delete(slot)) return undefined;
    slot.thread.hold(true);
    return slot.thread.stop();
  }
}

const closed = (): FalconError => new FalconError('POOL_CLOSED', 'the pool is closed');
