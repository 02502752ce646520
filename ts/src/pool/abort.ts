const watchers: WeakMap<AbortSignal, Set<() => void>> = /* @__PURE__ */ new WeakMap();

function notify({ target }: Event): void {
  for (const callback of watchers.get(target as AbortSignal) ?? []) callback();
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
