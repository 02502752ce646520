// Files in: by drop or by a file input.
import { MAX_KEY_FILE_SIZE } from 'falcon-simd/keys';
import { byId } from './dom.ts';

export function onChosen(id: string, take: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>(id);
  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])];
    // So that choosing the same file again is a change.
    input.value = '';
    if (files.length > 0) take(files);
  });
}

/** The whole section takes a drop, and its input serves the keyboard. */
export function onFiles(section: string, take: (files: File[]) => void): void {
  onChosen(`${section}-file`, take);
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    byId(section).addEventListener(type, (event) => {
      byId(`${section}-drop`).classList.toggle('over', type === 'dragover');
      if (type === 'drop' && event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
    });
  }
}

/** A key or a signature. One byte past the limit is enough for the readers to refuse a large file. */
export const readSmall = async (file: File): Promise<Uint8Array> =>
  new Uint8Array(await file.slice(0, MAX_KEY_FILE_SIZE + 1).arrayBuffer());
