// One face for Node's worker threads and for Web Workers.
import script from 'script:pool/built-in-worker';
import { FalconError } from '../core/base/errors.js';
import { nodeModule } from '../core/engine/addon.js';
import type { Order, Outcome } from './messages.js';

/** A Web Worker or a worker of `node:worker_threads`. */
export interface WorkerLike {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

export interface Thread {
  send(order: Order): void;
  /** Whether the thread keeps a Node process alive. */
  hold(busy: boolean): void;
  stop(): unknown;
}

type NodeWorker = import('node:worker_threads').Worker;

let scriptUrl: string | undefined;

export function builtInWorker(): WorkerLike {
  const threads = nodeModule<typeof import('node:worker_threads')>('node:worker_threads');
  // The process's own flags, such as --input-type or a loader, are not meant for this script.
  if (threads) return new threads.Worker(script, { eval: true, execArgv: [] });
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
  const node = 'on' in worker ? (worker as NodeWorker) : undefined;
  if (node) {
    node.on('message', answered);
    node.on('error', (error) => died(error.message));
    node.on('messageerror', (error) => died(error.message));
    node.on('exit', (code) => died(`it exited with status ${code}`));
  } else {
    const web = worker as Worker;
    web.addEventListener('message', ({ data }) => answered(data));
    web.addEventListener('messageerror', () => died('its answer could not be read'));
    web.addEventListener('error', (event) => {
      event.preventDefault();
      died(event.message || BLOCKED);
    });
  }
  return {
    send: (order) => worker.postMessage(order),
    hold: (busy) => (busy ? node?.ref() : node?.unref()),
    stop: () => worker.terminate(),
  };
}
