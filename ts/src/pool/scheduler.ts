// Hands tasks to workers. Every job is settled: by an answer, by being cancelled, or by its worker's
// death.
import { FalconError } from '../core/base/errors.js';
import {
  type Order,
  type Outcome,
  type PooledKey,
  type Task,
  wipeOutcome,
  wipeTask,
} from './messages.js';
import { type Thread, type WorkerLike, watch } from './threads.js';

/** A message costs a good part of a signature, so under load tasks go in batches. */
const MAX_BATCH = 32;
/** About a millisecond of hashing. A larger task is long: it goes alone, and nothing queues behind it. */
export const BATCH_BYTES = 256 * 1024;
/** With a second batch waiting, a worker does not idle while its answer travels. */
export const BATCHES_PER_WORKER = 2;
/** How long a worker that keeps its process alive may idle. */
const IDLE_MILLISECONDS = 200;

export interface Job {
  readonly task: Task;
  resolve(value: unknown): unknown;
  reject(reason: unknown): unknown;
  cancelled?: boolean;
}

interface Slot {
  thread: Thread;
  batches: { jobs: Job[]; isLong: boolean }[];
  knownKeys: Set<number>;
  idleTimer?: ReturnType<typeof setTimeout>;
  /** Set once it takes no more work. */
  stopping?: Promise<unknown>;
}

export interface SchedulerSettings {
  size: number;
  createWorker(): WorkerLike;
  engine: Order['engine'];
}

export const closedError = (): FalconError => new FalconError('POOL_CLOSED', 'the pool is closed');

/** In bytes hashed. Making a key takes as long as a megabyte or more. */
const weightOf = (task: Task): number =>
  task.op === 'keygen' ? 4 * BATCH_BYTES : 'data' in task ? task.data.length : 0;

/** A slot with a long batch is as busy as can be. */
const loadOf = ({ batches }: Slot): number =>
  batches.some(({ isLong }) => isLong) ? BATCHES_PER_WORKER : batches.length;

function settle(job: Job, outcome: Outcome): void {
  if (job.cancelled) {
    wipeOutcome(outcome);
  } else if ('value' in outcome) {
    job.resolve(outcome.value);
  } else {
    const { isTypeError, code = 'INTERNAL', message } = outcome.error;
    job.reject(isTypeError ? new TypeError(message) : new FalconError(code, message));
  }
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

  constructor(settings: SchedulerSettings) {
    this.#settings = settings;
  }

  /** Takes over the key's bytes. */
  addKey(key: PooledKey): number {
    this.#keys.set(++this.#lastKeyId, key);
    return this.#lastKeyId;
  }

  /** Only once no job that needs the key is waiting. */
  removeKey(keyId: number): void {
    this.#keys.get(keyId)?.secretKey.fill(0);
    this.#keys.delete(keyId);
    for (const { knownKeys, thread } of this.#slots)
      if (knownKeys.delete(keyId)) thread.send({ forget: keyId });
  }

  submit(job: Job): void {
    this.#waiting.add(job);
    this.#planDispatch();
  }

  /** A job that is already with a worker runs on, and its result is dropped. */
  cancel(job: Job, reason: unknown): void {
    job.cancelled = true;
    this.#waiting.delete(job);
    wipeTask(job.task);
    job.reject(reason);
  }

  /** Wipes the keys and stops the workers. No job is waiting by now. */
  async stop(): Promise<void> {
    for (const keyId of this.#keys.keys()) this.removeKey(keyId);
    await Promise.all([...this.#slots].map((slot) => this.#stopSlot(slot)));
  }

  /** Stopping then waits for no answer. */
  hurry(): void {
    this.#hurried = true;
    for (const slot of this.#slots) this.#dropBatches(slot, closedError());
  }

  #stopSlot(slot: Slot): Promise<unknown> {
    slot.stopping ??= new Promise((resolve) => {
      for (const forget of slot.knownKeys) slot.thread.send({ forget });
      // Orders are handled in turn, so any answer, or the worker's death, comes after the wiping.
      if (this.#hurried) resolve(undefined);
      else this.#post(slot, [{ task: { op: 'ping' }, resolve, reject: resolve }], []);
    }).then(() => this.#retire(slot, closedError()));
    return slot.stopping;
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
          `cannot use a worker: ${Object(cause).message}`,
          { cause },
        );
        if (slot) this.#retire(slot, error);
        else for (const job of this.#waiting) this.cancel(job, error);
      }
    }
  }

  /** Workers start, and dead ones are replaced, only when there is work for them. */
  #freestSlot(): Slot | undefined {
    const usable = [...this.#slots]
      .filter(({ stopping }) => !stopping)
      .sort((a, b) => loadOf(a) - loadOf(b));
    if (usable.length > 0 && loadOf(usable[0]) === 0) return usable[0];
    if (usable.length < this.#settings.size) return this.#startSlot();
    return loadOf(usable[0]) < BATCHES_PER_WORKER ? usable[0] : undefined;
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
    const share = (this.#waiting.size + this.#running) / (this.#settings.size * BATCHES_PER_WORKER);
    const jobs: Job[] = [];
    const learn: [number, PooledKey][] = [];
    let weight = 0;
    for (const job of this.#waiting) {
      weight += weightOf(job.task);
      if (jobs.length >= Math.min(MAX_BATCH, share) || (jobs.length > 0 && weight > BATCH_BYTES))
        break;
      if ('keyId' in job.task && !slot.knownKeys.has(job.task.keyId)) {
        slot.knownKeys.add(job.task.keyId);
        learn.push([job.task.keyId, this.#keys.get(job.task.keyId) as PooledKey]);
      }
      this.#waiting.delete(job);
      jobs.push(job);
    }
    this.#post(slot, jobs, learn);
  }

  #post(slot: Slot, jobs: Job[], learn: [number, PooledKey][]): void {
    const tasks = jobs.map(({ task }) => task);
    this.#running += jobs.length;
    slot.batches.push({ jobs, isLong: weightOf(tasks[0]) > BATCH_BYTES });
    clearTimeout(slot.idleTimer);
    slot.thread.hold(true);
    // Moving a small buffer costs more than copying it.
    const given = tasks.flatMap((task) =>
      'data' in task && task.data.length > 16384 ? task.data.buffer : [],
    );
    try {
      slot.thread.send({ learn, tasks }, given);
    } finally {
      tasks.forEach(wipeTask);
    }
  }

  #answered(slot: Slot, outcomes: Outcome[]): void {
    const { jobs = [] } = slot.batches.shift() ?? {};
    this.#running -= jobs.length;
    if (slot.batches.length === 0) slot.thread.hold(false);
    if (slot.batches.length === 0 && slot.thread.alwaysHolds && !slot.stopping)
      slot.idleTimer = setTimeout(() => this.#stopSlot(slot), IDLE_MILLISECONDS);
    for (const [i, job] of jobs.entries()) settle(job, outcomes[i]);
    this.#planDispatch();
  }

  #dropBatches(slot: Slot, error: FalconError): void {
    for (const job of slot.batches.splice(0).flatMap(({ jobs }) => jobs)) {
      this.#running--;
      job.reject(error);
    }
  }

  #retire(slot: Slot, error: FalconError): unknown {
    this.#dropBatches(slot, error);
    clearTimeout(slot.idleTimer);
    if (!this.#slots.delete(slot)) return undefined;
    slot.thread.hold(true);
    return slot.thread.stop();
  }
}
