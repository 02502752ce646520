// Feeding a message to the core, whole or as a stream.
import { checkBytes, typeName } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import type { Core } from '../engine/engine.js';
import {
  CONTEXT,
  DIGEST_SIZE,
  FLOATING_POINT,
  STREAM,
  STREAM_SIZE,
  WINDOW,
  WINDOW_SIZE,
} from '../engine/layout.js';
import type { Frame } from './suite.js';

interface Readable {
  getReader(): {
    read(): Promise<{ done: boolean; value?: Uint8Array }>;
    cancel(reason?: unknown): Promise<void>;
    releaseLock(): void;
  };
}

/** A `ReadableStream`, a `Blob` or any async iterable, such as a Node stream, of `Uint8Array`. */
export type StreamSource = AsyncIterable<Uint8Array> | Readable | { stream(): Readable };

/** Passes a length through, and throws for a status. */
export function succeed(result: number, frame?: Frame): number {
  if (result >= 0) return result;
  if (result === DIGEST_SIZE) {
    throw new FalconError(
      'INVALID_LENGTH',
      `with these options the message must be a digest of ${frame?.digestSize} bytes`,
    );
  }
  throw new FalconError(
    'INTERNAL',
    result === FLOATING_POINT
      ? 'floating point is fused or misrounds here'
      : `the core failed with status ${-result}`,
  );
}

/** Gives the options' number for the core. */
export function loadFrame({ heap }: Core, frame: Frame): number {
  if (frame.context) heap.set(frame.context, CONTEXT);
  return frame.packed;
}

/** Hashes into the core's stream, through its window, and leaves the window clean. */
export function absorb({ heap, io, calls }: Core, data: Uint8Array): void {
  const { length } = data;
  for (let at = 0; at < length; at += WINDOW_SIZE) {
    const size = Math.min(length - at, WINDOW_SIZE);
    heap.set(size === length ? data : data.subarray(at, at + size), WINDOW);
    succeed(calls.update(io, size));
  }
  heap.fill(0, WINDOW, WINDOW + Math.min(length, WINDOW_SIZE));
}

/** Moves the core's stream into `state`, so that other calls can run. */
export function parkStream(
  { heap }: Core,
  state: Uint8Array = new Uint8Array(STREAM_SIZE),
): Uint8Array {
  state.set(heap.subarray(STREAM, STREAM + STREAM_SIZE));
  heap.fill(0, STREAM, STREAM + STREAM_SIZE);
  return state;
}

const consumed: WeakSet<object> = /* @__PURE__ */ new WeakSet();

/** A used stream or generator would pass for an empty message. Only `Response` can tell of a web stream. */
function isUsed(source: { locked?: boolean; next?: unknown; readableDidRead?: boolean }): boolean {
  if (consumed.has(source) || source.readableDidRead) return true;
  if ('locked' in source || 'next' in source) consumed.add(source);
  try {
    if ('locked' in source && typeof Response === 'function')
      new Response(source as ReadableStream);
    return false;
  } catch {
    return true;
  }
}

/** Safari's streams are not iterable, so a reader comes first. */
async function forEachChunk(source: unknown, take: (chunk: unknown) => void): Promise<void> {
  const given = Object(source);
  if (isUsed(given)) throw new TypeError('source has already been read');
  const stream = typeof given.stream === 'function' ? given.stream() : given;
  if (typeof stream.getReader === 'function') {
    const reader = (stream as Readable).getReader();
    try {
      for (let step = await reader.read(); !step.done; step = await reader.read()) take(step.value);
    } catch (error) {
      reader.cancel(error).catch(() => {});
      throw error;
    } finally {
      reader.releaseLock();
    }
  } else if (stream[Symbol.asyncIterator]) {
    for await (const chunk of stream) take(chunk);
  } else {
    throw new TypeError(
      `source must be a ReadableStream, a Blob or an async iterable, not ${typeName(source)}`,
    );
  }
}

/** Hashes a whole source into a parked stream. */
export const absorbSource = (core: Core, state: Uint8Array, source: StreamSource): Promise<void> =>
  forEachChunk(source, (chunk) => {
    checkBytes(chunk, 'each chunk of source');
    core.heap.set(state, STREAM);
    try {
      absorb(core, chunk);
    } finally {
      parkStream(core, state);
    }
  });
