// Altered copies of native/, for planted faults and for experiments.
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from './compile.ts';
import { root } from './process.ts';

/** By path within native/: a whole new file, or a text that must be there and its replacement. */
export type Edits = Record<string, string | [from: string, to: string]>;

export function variantOfNative(edits: Edits): Promise<string> {
  const native = join(root, 'native');
  const changedAt = readdirSync(native, { recursive: true }).map(
    (path) => statSync(join(native, String(path))).mtimeMs,
  );
  return cached([edits, changedAt], async (folder) => {
    cpSync(native, folder, { recursive: true });
    for (const [path, edit] of Object.entries(edits)) {
      const file = join(folder, path);
      const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
      if (typeof edit !== 'string' && !text.includes(edit[0]))
        throw new Error(`${path} does not hold: ${edit[0]}`);
      writeFileSync(file, typeof edit === 'string' ? edit : text.replace(edit[0], () => edit[1]));
    }
  });
}
