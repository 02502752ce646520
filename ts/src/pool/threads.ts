// One face for Node's worker threads and for Web Workers.
import script from 'script:pool/built-in-worker';
import { FalconError } from '../core/base/errors.js';
import { nodeModule } from '../core/engine/addon.js';
import { type Order, type Outcome, unwrap, wrap } from './messages.js';

/** A Web Worker or a worker of `node:worker_threads`. */
export interface WorkerLike {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

export interface Thread {
  /** The buffers in `given` move to the worker, with no copy. */
  send(order: Order, given?: ArrayBufferLike[]): void;
  /** Whether the thread keeps a Node process alive. */
  hold(busy: boolean): void;
  /** Deno's Web Workers keep a process alive whatever we say. */
  readonly alwaysHolds: boolean;
  stop(): unknown;
}

type NodeWorker = import('node:worker_threads').Worker;

let scriptUrl: string | undefined;

export function builtInWorker(): WorkerLike {
  const threads = nodeModule<typeof import('node:worker_threads')>('node:worker_threads');
  // An Electron renderer has Node's module, but only its page's workers can start.
  const inPage = typeof document !== 'undefined' && typeof Worker !== 'undefined';
  // The process's own flags, such as --input-type or a loader, are not meant for this script.
  if (threads && !inPage) return new threads.Worker(script, { eval: true, execArgv: [] });
  if (typeof Worker === 'undefined')
    throw new FalconError('WORKER_FAILED', 'there are no workers here');
  scriptUrl ??= URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  return new Worker(scriptUrl);
}

const BLOCKED =
  "it did not load; if a content security policy forbids blob: workers, use the pool's createWorker option";

export function watch(
  worker: WorkerLike,
  answered: (outcomes: Outcome[]) => void,
  died: (why: string) => void,
): Thread {
  const heard = (message: unknown): void => {
    const outcomes = unwrap<Outcome[]>(message);
    if (outcomes) answered(outcomes);
  };
  if ('on' in worker) {
    const node = worker as NodeWorker;
    node.on('message', heard);
    // A worker can throw anything, null included.
    for (const event of ['error', 'messageerror'])
      node.on(event, (error) => died(error?.message ?? 'it threw what is not an Error'));
    node.on('exit', (code) => died(`it exited with status ${code}`));
  } else {
    const web = worker as Worker;
    web.addEventListener('message', ({ data }) => heard(data));
    web.addEventListener('messageerror', () => died('its answer could not be read'));
    web.addEventListener('error', (event) => {
      event.preventDefault();
      died(event.message || BLOCKED);
    });
  }
  // Bun's Web Workers have these too.
  const holder = worker as Partial<NodeWorker>;
  return {
    send: (order, given = []) =>
      (worker as Worker).postMessage(wrap(order), given as Transferable[]),
    hold: (busy) => (busy ? holder.ref?.() : holder.unref?.()),
    alwaysHolds: !holder.unref && 'Deno' in globalThis,
    stop: () => worker.terminate(),
  };
}
