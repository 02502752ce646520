// Writing one file, or a key pair, whole or not at all.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { nameOf } from './names.js';
import { UsageError } from './outcome.js';
import { fileError, identityOf, statsOf } from './reading.js';

export interface NewFile {
  path: string;
  data: string | Uint8Array;
  mode: number;
}

function linkStatsOf(path: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false });
  } catch (cause) {
    throw fileError('write', path, cause);
  }
}

export function refuseExisting(path: string, advice = 'pass --force to replace it'): void {
  if (linkStatsOf(path))
    throw Object.assign(new Error(`${nameOf(path)} exists: ${advice}`), { code: 'EEXIST' });
}

/** What no --force allows. `inputs` are identities. */
export function checkOutput(path: string, inputs: Set<string | undefined>): void {
  const identity = identityOf(path);
  if (identity && inputs.has(identity))
    throw new UsageError(`the output would overwrite the input ${nameOf(path)}`);
  if (statsOf(path)?.isFile() === false)
    throw new UsageError(`${nameOf(path)} is not a regular file; --out - is standard output`);
}

/** The file that a chain of symbolic links names, even if it does not exist yet. */
function targetOf(path: string, linksLeft = 40): string {
  if (!linkStatsOf(path)?.isSymbolicLink()) return path;
  if (linksLeft === 0)
    throw new Error(`cannot write ${nameOf(path)}: its symbolic links form a loop`);
  return targetOf(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)), linksLeft - 1);
}

/** The names are fixed, so that a later run can clear up after one that was killed. */
const beside = (path: string, role: 'new' | 'old' | 'lock'): string =>
  join(
    dirname(path),
    `.falcon-simd-${createHash('sha256').update(basename(path)).digest('hex').slice(0, 16)}.${role}`,
  );

function isAbandoned(lock: string): boolean {
  try {
    const pid = Number(fs.readFileSync(lock, 'utf8'));
    if (pid === process.pid || Date.now() - fs.statSync(lock).mtimeMs > 60_000) return true;
    return pid > 0 && !process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === 'ESRCH';
  }
}

function takeLock(lock: string): void {
  for (let tries = 500; ; tries--) {
    try {
      fs.writeFileSync(lock, `${process.pid}`, { flag: 'wx' });
      return;
    } catch (error) {
      const isTaken = Object(error).code === 'EEXIST';
      if (!isTaken || isAbandoned(lock)) fs.rmSync(lock, { force: true });
      if (!isTaken) throw error;
      if (tries === 0) throw new Error('another falcon-simd is writing it');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

/** Drafts are written in order, then published in order. If the last is still waiting, those before
 * it are taken back. Then all drafts and backups go. */
function settle(paths: string[]): void {
  const isWaiting = (path: string): boolean =>
    fs.existsSync(beside(path, 'new')) && identityOf(beside(path, 'new')) !== identityOf(path);
  for (const path of isWaiting(paths[paths.length - 1])
    ? paths.filter((one) => !isWaiting(one))
    : []) {
    // A copy, in case it is renaming that fails here.
    if (fs.existsSync(beside(path, 'old'))) fs.copyFileSync(beside(path, 'old'), path);
    else fs.rmSync(path, { force: true });
  }
  for (const path of [...paths].reverse())
    for (const role of ['new', 'old'] as const) fs.rmSync(beside(path, role), { force: true });
}

function publish(path: string, replace: boolean): void {
  if (!replace) {
    try {
      // Unlike a rename, a link fails if the name has been taken meanwhile.
      fs.linkSync(beside(path, 'new'), path);
      return;
    } catch {
      // Either that happened, or this file system has no links.
      refuseExisting(path);
    }
  }
  fs.renameSync(beside(path, 'new'), path);
}

/** A handler runs only between our steps, so a signal cannot cut a write in two. */
function deferSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
    if (process.listenerCount(signal) === 0)
      process.once(signal, () => process.kill(process.pid, signal));
  }
}

/**
 * All files appear, or none changes. The most precious goes last: it is replaced in one step, and
 * only once nothing else can fail. `force` replaces files, and writes through symbolic links.
 */
export function writeAtomically(
  files: NewFile[],
  { force = false, replace = force }: { force?: boolean; replace?: boolean },
): void {
  const paths = files.map(({ path }) => (force ? targetOf(path) : path));
  if (new Set(paths.map((path) => resolve(path))).size < paths.length)
    throw new Error('two outputs are links to one file');
  const lock = beside(paths[paths.length - 1], 'lock');
  const step = (i: number, work: () => void): void => {
    try {
      work();
    } catch (cause) {
      throw fileError('write', files[i].path, cause);
    }
  };
  deferSignals();
  step(files.length - 1, () => takeLock(lock));
  try {
    settle(paths);
    for (const [i, path] of paths.entries()) {
      step(i, () => {
        if (statsOf(path)?.isFile() === false) throw new Error('it is not a regular file');
        if (i < paths.length - 1 && statsOf(path)) fs.copyFileSync(path, beside(path, 'old'));
        fs.writeFileSync(beside(path, 'new'), files[i].data, {
          mode: files[i].mode,
          flag: 'wx',
          flush: true,
        });
      });
    }
    for (const [i, path] of paths.entries()) step(i, () => publish(path, replace));
  } finally {
    try {
      settle(paths);
    } finally {
      fs.rmSync(lock, { force: true });
    }
  }
}
