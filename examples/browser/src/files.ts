import { byId, element, pause } from './dom.ts';

const SLICE = 4 * 1024 * 1024;

async function* read(
  file: File,
  bar: HTMLProgressElement,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < file.size; at += SLICE) {
    const slice = await file.slice(at, at + SLICE).arrayBuffer();
    signal.throwIfAborted();
    yield new Uint8Array(slice);
    bar.value = (at + slice.byteLength) / file.size;
    await pause();
  }
}

export type Handler = (
  chunks: AsyncIterable<Uint8Array>,
  file: File,
) => Promise<[good: boolean, text: string]>;

/** Wires one drop zone, and gives a function that stops its work and clears it. */
export function dropZone(name: string, handle: Handler): () => void {
  const [zone, result] = [byId(`${name}-drop`), byId(`${name}-result`)];
  const input = byId<HTMLInputElement>(`${name}-file`);
  const bar = byId<HTMLProgressElement>(`${name}-progress`);
  let running = new AbortController();

  function reset(): void {
    running.abort();
    running = new AbortController();
    bar.hidden = true;
    result.className = 'result';
    result.replaceChildren();
  }

  async function take(file?: File): Promise<void> {
    if (!file) return;
    reset();
    const { signal } = running;
    Object.assign(bar, { hidden: false, value: 0 });
    const [good, text] = await handle(read(file, bar, signal), file).catch(
      (error: Error) => [false, error.message] as const,
    );
    if (signal.aborted) return;
    bar.hidden = true;
    result.className = `result ${good ? 'good' : 'bad'}`;
    result.replaceChildren(element('bdi', 'name', file.name), text);
  }

  input.addEventListener('change', () => {
    take(input.files?.[0]);
    input.value = '';
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    zone.addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle('over', type === 'dragover');
      if (type === 'drop') take(event.dataTransfer?.files[0]);
    });
  }
  return reset;
}
