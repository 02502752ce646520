// Reading a stream, a Blob or an async iterable to its end, without holding up the event loop.
import { type Abortable, onAbort, signalOf } from './abort.js';
import { bytesOf, isBytes, typeName } from './arguments.js';
import { alreadyRead, claim } from './claim.js';
import { FalconError } from './errors.js';

interface Readable {
  getReader(): {
    read(): Promise<{ done: boolean; value?: Uint8Array }>;
    cancel(reason?: unknown): Promise<void>;
    releaseLock(): void;
  };
}

/** A `ReadableStream`, a `Blob` or any async iterable, such as a Node stream, of `Uint8Array`. */
export type StreamSource = AsyncIterable<Uint8Array> | Readable | { stream(): Readable };

export interface StreamOptions extends Abortable {
  /** Gets the number of bytes read so far. */
  onProgress?(bytes: number): void;
  /** The number of bytes that the source must give. Nothing else can show that a generator has
   * been drained, or that a file was cut short. */
  length?: number;
}

export const STREAM_OPTIONS = ['signal', 'onProgress', 'length'];

/** Checks the options, and reads each once. */
export function streamOptionsOf(options: StreamOptions = {}): StreamOptions {
  const { onProgress, length } = options;
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw new TypeError('options.onProgress must be a function');
  if (length !== undefined && !(Number.isSafeInteger(length) && length >= 0))
    throw new TypeError('options.length must be a number of bytes');
  return { signal: signalOf(options), onProgress, length };
}

interface Cursor {
  next(): Promise<{ done?: boolean; value?: unknown }>;
  /** With a reason, the source is told to stop. */
  close(failure?: [unknown]): unknown;
}

/** Claims the source, and each object behind it. Safari's streams are not iterable, so a reader comes first. */
function open(source: unknown, mayBeEmpty: boolean): Cursor {
  const given = Object(source);
  const stream = typeof given.stream === 'function' ? Object(given.stream()) : given;
  if (typeof stream.getReader === 'function') {
    claim(stream, mayBeEmpty);
    const reader = (stream as Readable).getReader();
    return {
      next: () => reader.read(),
      close(failure) {
        if (failure) reader.cancel(failure[0]).catch(() => {});
        reader.releaseLock();
      },
    };
  }
  if (!stream[Symbol.asyncIterator])
    throw new TypeError(
      `source must be a ReadableStream, a Blob or an async iterable, not ${typeName(source)}`,
    );
  claim(stream, mayBeEmpty);
  const iterator = stream[Symbol.asyncIterator]();
  // The iterator of a Node stream names that stream.
  for (const inner of [iterator, iterator.stream])
    if (inner && inner !== stream) claim(inner, mayBeEmpty);
  return {
    next: () => iterator.next(),
    close(failure) {
      // An iterator that is waiting for data does not return, so its stream is ended first.
      if (failure) iterator.stream?.destroy?.();
      return failure && iterator.return?.();
    },
  };
}

/** Timers are slowed to one a second in a hidden page, so they serve only where there are no messages. */
const nextTurn = (): Promise<void> =>
  new Promise((resolve) => {
    if (typeof MessageChannel !== 'function') return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

const TURN_MILLISECONDS = 20;
const PIECE_SIZE = 65536;

/** Sources that have given bytes. One that gives none later is a wrapper around a spent stream. */
const gaveBytes: WeakSet<object> = /* @__PURE__ */ new WeakSet();

/** Hands the bytes to `take` in pieces, which it must use or copy before it returns. The source is
 * claimed before this returns. */
export async function readSource(
  source: StreamSource,
  { signal, onProgress, length }: StreamOptions,
  take: (piece: Uint8Array) => unknown,
): Promise<void> {
  const cursor = open(source, length === 0);
  let [total, turnStarted] = [0, Date.now()];
  let interrupt: (reason: unknown) => void;
  let failure: [unknown] | undefined;
  const stopWatching = signal && onAbort(signal, () => interrupt?.(signal.reason));
  const until = <T>(start: () => T | Promise<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      interrupt = reject;
      signalOf({ signal });
      Promise.resolve(start()).then(resolve, reject);
    });
  const wrongLength = (what: string): FalconError =>
    new FalconError('INVALID_LENGTH', `source has ${what} bytes, but options.length is ${length}`);
  try {
    for (let step = await until(cursor.next); !step.done; step = await until(cursor.next)) {
      const { value } = step;
      // Node 20's file streams give ArrayBuffers. DataView takes nothing that only looks like one.
      const chunk = bytesOf(
        !isBytes(value) && typeName(value) === 'ArrayBuffer'
          ? new Uint8Array(new DataView(value as ArrayBuffer).buffer)
          : value,
        'each chunk of source',
      );
      const size = chunk.length;
      if (total + size > (length ?? Number.POSITIVE_INFINITY))
        throw wrongLength(`at least ${total + size}`);
      let at = 0;
      do {
        if (chunk.length !== size)
          throw new TypeError('a chunk of source was detached while in use');
        const piece = chunk.subarray(at, at + PIECE_SIZE);
        total += piece.length;
        if (total > 0) gaveBytes.add(source);
        await until(() => take(piece));
        if (size > 0) onProgress?.(total);
        if (Math.abs(Date.now() - turnStarted) >= TURN_MILLISECONDS) {
          await nextTurn();
          turnStarted = Date.now();
        }
        at += PIECE_SIZE;
      } while (at < size);
    }
    if (total !== (length ?? total)) throw wrongLength(`${total}`);
    if (total === 0 && length !== 0 && gaveBytes.has(source)) throw alreadyRead();
  } catch (error) {
    failure = [error];
    throw error;
  } finally {
    stopWatching?.();
    new Promise((resolve) => resolve(cursor.close(failure))).catch(() => {});
  }
}
