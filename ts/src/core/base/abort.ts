export interface Abortable {
  /** Rejects the call at once, with the signal's reason. */
  signal?: AbortSignal;
}

/** Throws if the signal is aborted already. */
export function signalOf({ signal }: Abortable): AbortSignal | undefined {
  if (signal !== undefined && typeof signal?.addEventListener !== 'function')
    throw new TypeError('options.signal must be an AbortSignal');
  if (signal?.aborted) throw signal.reason;
  return signal;
}

const watchers: WeakMap<AbortSignal, Set<() => void>> = /* @__PURE__ */ new WeakMap();

function notify(this: AbortSignal): void {
  for (const callback of watchers.get(this) ?? []) callback();
}

/** Gives a function that stops watching. Many calls may share a signal, and Node warns of a leak
 * from its eleventh listener on, so they share one. */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = watchers.get(signal) ?? new Set();
  watchers.set(signal, callbacks.add(callback));
  if (callbacks.size === 1) signal.addEventListener('abort', notify);
  return () => {
    if (callbacks.delete(callback) && callbacks.size === 0)
      signal.removeEventListener('abort', notify);
  };
}
