// The modules that the constant-time audits run.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached, compile } from '../../../tools/compile.ts';
import { root, run } from '../../../tools/process.ts';
import { toolPath } from '../../../tools/toolchains.ts';
import { moduleBuild } from '../../../wasm/build.ts';
import { sha256 } from '../../support/bytes.ts';
import { before } from '../leaks.ts';

export const wabt = (...path) => toolPath('wabt', ...path);
export const shipped = (name) => join(root, 'wasm', 'modules', `${name}.wasm`);

/** A value passes through memory, since a host may branch on its arguments. Address 0 is the far
 * end of the stack, which nothing reaches. */
const IMPORT = '(import "audit" "declassify" (func $declassify_bytes (param i32 i32)))';
const DECLASSIFY = `(func $declassify (param i32) (result i32)
  (i32.store (i32.const 0) (local.get 0))
  (call $declassify_bytes (i32.const 0) (i32.const 4))
  (i32.load (i32.const 0)))`;

const marksAsCalls = (text) =>
  text
    .replace(/i32\.const 0\s+i32\.rotl/g, () => 'call $declassify')
    .replace(/i32\.rotr\s+drop/g, () => 'call $declassify_bytes')
    .replace(/^ {2}\(func /m, (start) => IMPORT + DECLASSIFY + start);

/** A copy of a module in which the marks of native/core/secret.h are calls. Nothing else changes. */
export async function withDeclassification(path): Promise<string> {
  const key = [sha256(readFileSync(path)), IMPORT, DECLASSIFY, `${marksAsCalls}`];
  const folder = await cached(key, async (cwd) => {
    const text = await run([wabt('bin', 'wasm2wat'), '--generate-names', path]);
    writeFileSync(join(cwd, 'module.wat'), marksAsCalls(text.toString()));
    await run([wabt('bin', 'wat2wasm'), '--debug-names', 'module.wat'], { cwd });
  });
  return join(folder, 'module.wasm');
}

/** It selects by a secret in each tie, and loads from the selected address. An engine may make a
 * conditional move of the first, but not of the second. */
export async function leakingModule(): Promise<string> {
  const select = ['i32.const 8', 'i32.const 72', 'local.get %1', 'i32.select', 'local.set %0'];
  const leak = before(
    'address',
    'queue_tie_bits',
    'kernels/queue.c',
    'return queue->tie_stream[',
    `const volatile uint8_t *chosen;
     __asm__("${select.join('\\n')}" : "=r"(chosen) : "r"((uint32_t)queue->tie_stream[0]));
     queue->tie_lane += *chosen;`,
  );
  return compile({ ...moduleBuild('simd128', false), native: await leak.plant() });
}
