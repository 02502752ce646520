// A list of files and their SHA-256 digests, in the format of sha256sum. Names start at the list's folder.
import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { basename, dirname, join, parse, relative, sep } from 'node:path';
import { fromUtf8, quoted } from '../text/codecs.js';
import { readWithProgress } from './progress.js';
import { fileError, statsOf } from './reading.js';

/** About 100,000 files. */
export const MAX_MANIFEST_SIZE = 16 * 1024 * 1024;

export interface Entry {
  file: string;
  sha256: string;
}

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r' };

export function formatEntry({ file, sha256 }: Entry): string {
  const escaped = file.replace(/[\\\n\r]/g, (character) => ESCAPES[character]);
  // For sha256sum, "-" is standard input.
  return `${escaped === file ? '' : '\\'}${sha256}  ${file === '-' ? './-' : escaped}\n`;
}

const LINE =
  /^(?<escaped>\\)?(?:(?<sha256>[0-9a-f]{64}) [ *](?<name>.+)|SHA256 \((?<tagged>.+)\) = (?<last>[0-9a-f]{64}))$/is;

/** Also reads what `sha256sum --tag` and `--binary` write, and Windows line ends. */
export function parseManifest(bytes: Uint8Array): Entry[] {
  let text: string;
  try {
    text = fromUtf8(bytes).replace(/^\ufeff/, '');
  } catch {
    throw new Error('it is not UTF-8');
  }
  const entries = text.split(/\r?\n/).flatMap((line, i) => {
    if (line.trim() === '' || line.startsWith('#')) return [];
    const { escaped, tagged, last, name = tagged, sha256 = last } = LINE.exec(line)?.groups ?? {};
    if (!name) throw new Error(`line ${i + 1} is not a SHA-256 digest and a name`);
    const file = escaped
      ? name.replace(
          /\\./g,
          (pair) => Object.keys(ESCAPES).find((key) => ESCAPES[key] === pair) ?? pair,
        )
      : name;
    return { file, sha256: sha256.toLowerCase() };
  });
  if (entries.length === 0) throw new Error('it lists no file');
  return entries;
}

const leavesFolder = (name: string): boolean =>
  parse(name).root !== '' || /^[a-z]:[\\/]/i.test(name) || name.split(/[\\/]/).includes('..');

export class OutsideError extends Error {}

/** The path of a regular file within the manifest's folder, with every symbolic link followed. */
export function pathOfEntry(manifest: string, name: string): string {
  const outside = new OutsideError(`${quoted(name, 300)} leads outside the manifest's folder`);
  if (leavesFolder(name)) throw outside;
  const folder = realPath(dirname(manifest));
  const path = realPath(join(folder, name));
  if (leavesFolder(relative(folder, path))) throw outside;
  if (!statsOf(path)?.isFile()) throw new Error(`${quoted(name, 300)} is not a regular file`);
  return path;
}

/** The system's own. Node's takes `link/..` as text, and so finds another file than `open` would. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (cause) {
    throw fileError('read', path, cause);
  }
}

/** The name under which a manifest lists a file. */
export const entryNameOf = (manifest: string, file: string): string =>
  relative(realPath(dirname(manifest)), join(realPath(dirname(file)), basename(file)))
    .split(sep)
    .join('/');

export async function digestOf(path: string, quiet?: boolean): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of readWithProgress(path, quiet)) hash.update(chunk);
  return hash.digest('hex');
}
