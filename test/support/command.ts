// Runs the command in a folder of its own, which holds `data`, `k.key` and `k.pub`.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { falcon512 } from 'falcon-simd';
import { exportKey } from 'falcon-simd/keys';
import { afterEach, beforeEach } from 'vitest';
import { attempt, root } from '../../tools/process.ts';
import { seeded } from './bytes.ts';
import { keysOf } from './schemes.ts';

export const CLI = join(root, 'dist', 'esm', 'cli.js');
export const keys = keysOf(falcon512);
export const data = seeded('file', 2_500_000);
export let cwd = '';

export function write(name, content) {
  mkdirSync(dirname(join(cwd, name)), { recursive: true });
  writeFileSync(join(cwd, name), content);
}
export const read = (name) => readFileSync(join(cwd, name));
export const listing = () => readdirSync(cwd).sort();

async function outcome(words, options) {
  const { status, stdout, stderr } = await attempt(words, { cwd, timeout: 300_000, ...options });
  return { status, stdout, text: stdout + stderr };
}

/** `node` holds flags for Node itself. */
export const command = (line, input = '', { env = {}, node = [] } = {}) =>
  outcome([process.execPath, ...node, CLI, ...(Array.isArray(line) ? line : line.split(' '))], {
    input,
    env,
  });
export const statusOf = async (line, input = '', options = {}) =>
  (await command(line, input, options)).status;
export const jsonOf = async (line, options = {}) =>
  JSON.parse(
    (await command([...(Array.isArray(line) ? line : line.split(' ')), '--json'], '', options))
      .stdout,
  );

/** In bash, where `falcon` is the command. */
export const shell = (script) =>
  outcome(['bash', '-c', `falcon() { "$NODE" "$CLI" "$@"; }\n${script}`], {
    env: { NODE: process.execPath, CLI },
  });

export function inFreshFolder() {
  beforeEach(() => {
    cwd = mkdtempSync(join(tmpdir(), 'falcon-simd-'));
    write('data', data);
    write('k.key', exportKey(keys, 'pem'));
    write('k.pub', exportKey({ publicKey: keys.publicKey }, 'pem'));
  });
  afterEach(() => rmSync(cwd, { recursive: true }));
}
