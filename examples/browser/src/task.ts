// One piece of work at a time in a part of the page, with its progress and its result.
import type { StreamOptions } from 'falcon-simd';
import { byId } from './dom.ts';
import { explain } from './problems.ts';

export type Outcome = [tone: 'good' | 'bad' | 'note', ...content: (string | Node)[]];

export interface Work {
  signal: AbortSignal;
  /** Shows the progress bar, and gives the options that drive it. */
  reading(file: File): StreamOptions;
}

/** Each run first stops the one before it and clears its result, so no stale verdict shows. */
export function task(name: string): (work: (tools: Work) => Promise<Outcome>) => Promise<void> {
  const result = byId(`${name}-result`);
  const bar =
    byId<HTMLProgressElement | null>(`${name}-progress`) ?? document.createElement('progress');
  let running = new AbortController();

  function show(tone: string, ...content: (string | Node)[]): void {
    bar.hidden = true;
    result.className = `result ${tone}`;
    result.replaceChildren(...content);
  }

  return async (work) => {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    show('');
    const reading = ({ size }: File): StreamOptions => {
      signal.throwIfAborted();
      Object.assign(bar, { hidden: false, max: size || 1, value: 0 });
      return { signal, length: size, onProgress: (value) => Object.assign(bar, { value }) };
    };
    const outcome = await work({ signal, reading }).catch(
      (error): Outcome => ['bad', explain(error)],
    );
    if (!signal.aborted) show(...outcome);
  };
}
