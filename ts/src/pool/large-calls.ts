// The pool's calls that take many steps, and so flat memory: streams and batches.
import { sizeOfBytes } from '../core/base/arguments.js';
import { readSource, type StreamOptions, type StreamSource } from '../core/base/source.js';
import { sizeOf } from '../core/scheme/batches.js';
import type { ParkedStream } from '../core/scheme/hashing.js';
import type { Item } from '../core/scheme/verify-steps.js';
import type { PendingCall } from './admission.js';
import type { Task, Verification } from './messages.js';
import { BATCH_BYTES } from './scheduler.js';

/** Hashes a source into the stream that `start` gives. The next part is read while a worker hashes
 * the last. The source is claimed before this returns. */
export async function hashInWorkers(
  call: PendingCall,
  start: Task,
  source: StreamSource,
  reading: StreamOptions,
): Promise<ParkedStream> {
  const stopper = new AbortController();
  call.onFailure = (reason) => stopper.abort(reason);
  const begin = (task: Task): Promise<ParkedStream> => {
    const result = call.step<ParkedStream>(task);
    // A failure ends the reading too, even while the source is silent.
    result.catch((error) => stopper.abort(error));
    return result;
  };
  let latest = begin(start);
  let [part, filled] = [new Uint8Array(), 0];
  async function send(data: Uint8Array): Promise<void> {
    latest = begin({ op: 'absorb', stream: await latest, data });
  }
  await readSource(source, { ...reading, signal: stopper.signal }, (piece) => {
    const full = filled + piece.length > part.length && part.subarray(0, filled);
    if (full)
      [part, filled] = [
        new Uint8Array(part.length === 0 ? Math.max(piece.length, 4096) : 4 * BATCH_BYTES),
        0,
      ];
    part.set(piece, filled);
    filled += piece.length;
    return full && full.length > 0 && send(full);
  });
  if (filled > 0) await send(part.slice(0, filled));
  return latest;
}

const PART_ITEMS = 256;

function pack(items: Item[], size: number): { data: Uint8Array; ends: Float64Array } {
  const [data, ends] = [new Uint8Array(size), new Float64Array(3 * items.length)];
  let [at, index] = [0, 0];
  const put = (part: Uint8Array): void => {
    data.set(part, at);
    at += part.length;
    ends[index++] = at;
  };
  for (const { publicKey, signature, message } of items) {
    put(publicKey as Uint8Array);
    put(signature);
    put(message);
  }
  return { data, ends };
}

/** A bound on the bytes of a batch's messages that are copied at any one time. */
export function mostBytesInFlight(items: Item[], lanes: number): number {
  let [total, largest] = [0, 0];
  for (const { message } of items) {
    const size = sizeOfBytes(message);
    total += size;
    largest = Math.max(largest, size);
  }
  return Math.min(total, lanes * Math.max(largest, Math.min(BATCH_BYTES, PART_ITEMS * largest)));
}

/** Keeps `lanes` parts of the batch with the workers at a time. */
export async function verifyInWorkers(
  call: PendingCall,
  verification: Verification,
  count: number,
  itemAt: (index: number) => Item,
  lanes: number,
): Promise<boolean[]> {
  const verdicts: boolean[] = new Array(count).fill(false);
  // A small batch is shared out too, in whole groups of four.
  const mostItems = Math.min(PART_ITEMS, 4 * Math.ceil(count / lanes / 4));
  let next = 0;
  async function lane(): Promise<void> {
    while (next < count) {
      const [first, items] = [next, [] as Item[]];
      let size = 0;
      for (; next < count && items.length < mostItems; next++) {
        const item = itemAt(next);
        if (items.length > 0 && size + sizeOf(item) > BATCH_BYTES) break;
        items.push(item);
        size += sizeOf(item);
      }
      const part = await call.step<boolean[]>({
        op: 'verifyMany',
        ...verification,
        ...pack(items, size),
      });
      for (let i = 0; i < part.length; i++) verdicts[first + i] = part[i];
    }
  }
  await Promise.all(Array.from({ length: lanes }, lane));
  return verdicts;
}
