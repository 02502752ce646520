// Reading files and standard input: all of what the user meant, and one version of it.
import * as fs from 'node:fs';
import { open } from 'node:fs/promises';
import { Socket } from 'node:net';
import { mayBeKeyMaterial, nameOf, STDIN } from './names.js';
import { reasonOf, UsageError } from './outcome.js';

const CHUNK_SIZE = 1 << 20;

export const fileError = (action: string, path: string, cause: unknown): Error =>
  Object.assign(new Error(`cannot ${action} ${nameOf(path)}: ${reasonOf(cause)}`), {
    code: Object(cause).code,
  });

const isStandardInput = (path: string): boolean =>
  [STDIN, '/dev/stdin', '/dev/fd/0', '/proc/self/fd/0'].includes(path);

/** Undefined for whatever cannot be found. Reading it will say why. */
export function statsOf(path: string): fs.BigIntStats | undefined {
  try {
    return path === STDIN ? fs.fstatSync(0, { bigint: true }) : fs.statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** The same for every name of one file. */
export function identityOf(path: string): string | undefined {
  const stats = statsOf(path);
  return stats && `${stats.dev}:${stats.ino}`;
}

/** A pipe can be read once, so a second reader would find it empty. */
export function checkInputs(paths: (string | undefined)[]): void {
  const given = paths.filter((path) => path !== undefined);
  const suspect = given.find((path) => path !== STDIN && mayBeKeyMaterial(path));
  if (suspect)
    throw Object.assign(
      new Error(`cannot read ${nameOf(suspect)}: no such file. A key's text goes in --key-env`),
      { code: 'ENOENT' },
    );
  const pipes = given
    .filter((path) => statsOf(path)?.isFile() === false && !statsOf(path)?.isDirectory())
    .map(identityOf);
  if (given.filter(isStandardInput).length > 1 || new Set(pipes).size < pipes.length)
    throw new UsageError('only one input can come from standard input, or from any one pipe');
}

/** Node puts a writable /dev/null in place of a closed descriptor. A shell's `</dev/null` is read-only. */
function standardInputIsClosed(): boolean {
  try {
    return identityOf(STDIN) === identityOf('/dev/null') && fs.writeSync(0, ' ') > 0;
  } catch {
    return false;
  }
}

function versionOf(fd: number): string {
  const stats = fs.fstatSync(fd, { bigint: true });
  return stats.isFile() ? `${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : '';
}

export async function* readChunks(path: string): AsyncGenerator<Uint8Array> {
  let file: fs.promises.FileHandle | undefined;
  try {
    if (isStandardInput(path) && standardInputIsClosed()) throw new Error('it is closed');
    // process.stdin is empty for what Node does not know, such as a directory or a block device.
    if (path === STDIN && process.stdin instanceof Socket) return yield* process.stdin;
    file = path === STDIN ? undefined : await open(path);
    const version = versionOf(file?.fd ?? 0);
    const options = { highWaterMark: CHUNK_SIZE, autoClose: false };
    yield* file?.createReadStream(options) ?? fs.createReadStream('', { ...options, fd: 0 });
    if (versionOf(file?.fd ?? 0) !== version) throw new Error('it changed while it was being read');
  } catch (cause) {
    throw fileError('read', path, cause);
  } finally {
    await file?.close();
  }
}

/** Stops at the limit, so that an endless or mistaken file fails quickly. `what` it should be. */
export async function readSmall(
  path: string,
  limit: number,
  what = 'a key or a signature',
): Promise<Uint8Array> {
  const checkSize = (size: number | bigint): void => {
    if (size > limit)
      throw new Error(`${nameOf(path)} is too large for ${what}: the limit is ${limit} bytes`);
  };
  checkSize(statsOf(path)?.size ?? 0);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of readChunks(path)) {
    size += chunk.length;
    checkSize(size);
    chunks.push(chunk);
  }
  const whole = Buffer.concat(chunks);
  for (const chunk of chunks) chunk.fill(0);
  return whole;
}
