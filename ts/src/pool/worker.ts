import { selection } from '../core/engine/selection.js';
import { serveOrders } from './serve.js';

/**
 * Call this in a worker file of your own, and pass `createWorker` to the pool. That is for the `js`
 * engine, and for pages whose policy forbids `blob:` workers. Failures go to the pool's calls.
 *
 * @example
 * useEngine(js);
 * servePool();
 */
export const servePool = (): void => serveOrders(() => selection);
