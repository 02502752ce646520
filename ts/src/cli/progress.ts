import { fstatSync, statSync } from 'node:fs';
import { STDIN } from './names.js';
import { readChunks } from './reading.js';

const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(0)} MB`;

function bar(done: number, total: number, elapsed: number): string {
  const rate = `${megabytes((1000 * done) / elapsed)}/s`;
  if (done > total) return `${megabytes(done)}  ${rate}`;
  const width = Math.max(5, Math.min(30, (process.stderr.columns || 80) - 40));
  const filled = '#'.repeat(Math.round((width * done) / total)).padEnd(width, '.');
  return `[${filled}] ${Math.floor((100 * done) / total)}%  ${megabytes(done)} of ${megabytes(total)}  ${rate}`;
}

/** Reads a file, with a progress bar on standard error if that is a terminal and the read is long. */
export async function* readWithProgress(path: string, quiet = false): AsyncGenerator<Uint8Array> {
  const started = performance.now();
  let [done, drawnAt] = [0, started];
  let total: number | undefined;
  try {
    for await (const chunk of readChunks(path)) {
      yield chunk;
      done += chunk.length;
      if (quiet || !process.stderr.isTTY || performance.now() - drawnAt < REDRAW_MS) continue;
      total ??= (path === STDIN ? fstatSync(0) : statSync(path)).size;
      drawnAt = performance.now();
      process.stderr.write(CLEAR_LINE + bar(done, total, drawnAt - started));
    }
  } finally {
    if (total !== undefined) process.stderr.write(CLEAR_LINE);
  }
}
