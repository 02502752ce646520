// The modules that the constant-time audits run.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached, compile } from '../../../tools/compile.ts';
import { root, run } from '../../../tools/process.ts';
import { toolPath } from '../../../tools/toolchains.ts';
import { variantOfNative } from '../../../tools/variant.ts';
import { moduleBuild } from '../../../wasm/build.ts';
import { sha256 } from '../../support/bytes.ts';
import { IN_SEQUENTIAL_SAMPLER, IN_TIE } from '../leaks.ts';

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

/** Selects by a secret, and adds the zero at the selected address. An engine may make a conditional
 * move of the first, but not of the second. */
const selecting = (secret, sum) => `{
  const volatile uint8_t *chosen;
  __asm__("i32.const 8\\ni32.const 72\\nlocal.get %1\\ni32.select\\nlocal.set %0"
          : "=r"(chosen) : "r"((uint32_t)(${secret})));
  ${sum} += *chosen;
}`;

/** It leaks in the ties of each sampler, and nowhere else. */
export async function leakingModule(): Promise<string> {
  const edit = ([file, anchor], statement) => ({ [file]: [anchor, statement + anchor] });
  const native = await variantOfNative({
    ...edit(IN_TIE, selecting('queue->tie_stream[0]', 'queue->tie_lane')),
    ...edit(IN_SEQUENTIAL_SAMPLER, `if (i > 0) ${selecting('probability >> 32', 'state->trials')}`),
  });
  return compile({ ...moduleBuild('simd128', false), native });
}
