import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { quoted } from '../text/codecs.js';

export const STDIN = '-';
const CHUNK_SIZE = 1 << 20;

export const nameOf = (path: string): string =>
  path === STDIN ? 'standard input' : quoted(path, 300);

function fileError(action: string, path: string, cause: unknown): Error {
  const { errno = 0, code, message } = cause as NodeJS.ErrnoException;
  return Object.assign(
    new Error(
      `cannot ${action} ${nameOf(path)}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`,
    ),
    { code },
  );
}

export async function* readChunks(path: string): AsyncGenerator<Uint8Array> {
  try {
    // process.stdin is empty for what Node does not know, such as a directory or a block device.
    const known = path === STDIN && process.stdin instanceof Socket;
    yield* known
      ? process.stdin
      : fs.createReadStream(path, {
          highWaterMark: CHUNK_SIZE,
          fd: path === STDIN ? 0 : undefined,
          autoClose: path !== STDIN,
        });
  } catch (cause) {
    throw fileError('read', path, cause);
  }
}

/** Stops at the limit, so that an endless or mistaken file fails quickly. */
export async function readSmall(path: string, limit: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of readChunks(path)) {
    size += chunk.length;
    if (size > limit)
      throw new Error(
        `${nameOf(path)} is too large for a key or a signature: the limit is ${limit} bytes`,
      );
    chunks.push(chunk);
  }
  const whole = Buffer.concat(chunks);
  for (const chunk of chunks) chunk.fill(0);
  return whole;
}

const identity = (path: string): string | undefined => {
  const stats =
    path === STDIN
      ? fs.fstatSync(0, { bigint: true })
      : fs.statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats && `${stats.dev}:${stats.ino}`;
};

export const isSameFile = (a: string, b: string): boolean =>
  identity(a) !== undefined && identity(a) === identity(b);

export const isRegularFile = (path: string): boolean | undefined =>
  fs.statSync(path, { throwIfNoEntry: false })?.isFile();

export function refuseExisting(path: string): void {
  if (fs.lstatSync(path, { throwIfNoEntry: false })) {
    throw Object.assign(new Error(`${nameOf(path)} exists: pass --force to replace it`), {
      code: 'EEXIST',
    });
  }
}

export interface NewFile {
  path: string;
  data: string | Uint8Array;
  mode: number;
}

function publish(draft: string, path: string, replace: boolean): void {
  if (!replace) {
    try {
      // Unlike a rename, a link fails if the name has been taken meanwhile.
      fs.linkSync(draft, path);
      return;
    } catch {
      // Either that happened, or this file system has no links.
      refuseExisting(path);
    }
  }
  fs.renameSync(draft, path);
}

/** Each file appears whole or not at all, and none does unless all could be written out. */
export function writeAtomically(files: NewFile[], replace: boolean): void {
  const drafts = files.map(({ path }) => join(dirname(path), `.falcon-simd-${randomUUID()}`));
  const each = (step: (file: NewFile, draft: string) => void): void => {
    for (const [i, file] of files.entries()) {
      try {
        step(file, drafts[i]);
      } catch (cause) {
        throw fileError('write', file.path, cause);
      }
    }
  };
  try {
    each(({ path, data, mode }, draft) => {
      if (isRegularFile(path) === false) throw new Error('it is not a regular file');
      fs.writeFileSync(draft, data, { mode, flag: 'wx', flush: true });
    });
    each(({ path }, draft) => publish(draft, path, replace));
  } finally {
    for (const draft of drafts) if (fs.existsSync(draft)) fs.rmSync(draft);
  }
}
