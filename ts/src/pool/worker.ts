import { selection } from '../core/engine/selection.js';
import { serveOrders } from './serve.js';

/** Call this in a worker file of your own, after any `useEngine`, and pass `createWorker` to the
 * pool. That is for the `js` engine, and for pages whose policy forbids `blob:` workers. */
export const servePool = (): void => serveOrders(() => selection);
