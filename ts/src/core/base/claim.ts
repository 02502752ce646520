// A stream that has been read looks like an empty one, and a signature on the empty message would
// then pass for any content. So whatever can be read only once is claimed, and refused after that.

const claimed: WeakSet<object> = /* @__PURE__ */ new WeakSet();

/** The signs of use that the common kinds of stream show. */
interface Signs {
  locked?: boolean;
  readableDidRead?: boolean;
  listenerCount?(event: string): number;
  /** web-streams-polyfill */
  _disturbed?: boolean;
  /** readable-stream 3 */
  _readableState?: { endEmitted: boolean };
  /** minipass */
  emittedEnd?: boolean;
  [nodeWebStream: symbol]: boolean | undefined;
}

/** In browsers only `Response` can tell. It must not see a polyfill's stream, which it would lock. */
function isDisturbed(stream: Signs): boolean {
  const known = stream[Symbol.for('nodejs.stream.disturbed')] ?? stream._disturbed;
  try {
    if (known === undefined && typeof Response === 'function' && stream instanceof ReadableStream)
      new Response(stream);
  } catch {
    return true;
  }
  return !!known;
}

const hasBeenRead = (source: Signs, mayBeEmpty: boolean): unknown =>
  'locked' in source
    ? source.locked || isDisturbed(source)
    : source.listenerCount?.('readable') ||
      (source.readableDidRead ??
        (!mayBeEmpty && (source.emittedEnd || source._readableState?.endEmitted)));

export const alreadyRead = (): TypeError => new TypeError('source has already been read');

/** Claims `source` if it can be read only once. `mayBeEmpty` is the caller's word that a
 * stream which has ended was empty all along. */
export function claim(source: Signs, mayBeEmpty: boolean): void {
  if (!('locked' in source || 'next' in source || 'pipe' in source)) return;
  if (claimed.has(source) || hasBeenRead(source, mayBeEmpty)) throw alreadyRead();
  claimed.add(source);
}
