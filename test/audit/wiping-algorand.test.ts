// Algorand's signer leaves no secret. wiping.test.ts has the method, and runs its C calls.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { run } from '../../tools/process.ts';
import { emcc } from '../../tools/toolchains.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { PUBLIC_KEY, SECRET_KEY, SIGNER, STREAM, WINDOW } from '../../ts/src/core/engine/layout.ts';
import { moduleBuild } from '../../wasm/build.ts';
import { seeded } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { ALGORAND } from './plans.ts';
import { shipped } from './webassembly/modules.ts';

const [SEED_SIZE, KEY_SIZE, SCHEME] = [48, 2305, ALGORAND | (10 << 8)];

/** A module's memory after a signature, less what its caller put in or takes out. */
function memoryAfterSigning(module, seed) {
  const { exports } = new WebAssembly.Instance(module);
  const io = exports.io();
  const heap = new Uint8Array(exports.memory.buffer, io);
  heap.set(seed, WINDOW);
  expect(exports.keygen(io, SCHEME, SEED_SIZE)).toBe(0);
  heap.fill(0, WINDOW, WINDOW + SEED_SIZE);
  const signerSize = exports.prepareAlgorand(io, SCHEME, KEY_SIZE);
  expect([exports.algorandStart(io, 0, 0), exports.algorandUpdate(io, 59, 0)]).toEqual([0, 0]);
  const length = exports.algorandFinish(io, 0, 0);
  expect(length).toBeGreaterThan(0);
  heap.fill(0, PUBLIC_KEY, STREAM).fill(0, SECRET_KEY, SIGNER + signerSize);
  return { length, memory: Buffer.from(heap.buffer) };
}

/** A signature's length is public and stays on the stack, so this compares two of one length. */
function leavesResidue(path) {
  const module = new WebAssembly.Module(readFileSync(path));
  const seen = new Map();
  for (let i = 0; ; i++) {
    const { length, memory } = memoryAfterSigning(module, seeded(i, SEED_SIZE));
    if (seen.has(length)) return !seen.get(length).equals(memory);
    seen.set(length, memory);
  }
}

const unwiped = (wipe) => variantOfNative({ 'scheme/algorand/sign.c': wipe });
const WORKSPACE = ['wipe(w, sizeof *w);', 'wipe(w, sizeof *w - 8);'];
const STREAM_AT_FINISH = ['wipe(stream, sizeof *stream);\n  return status;', 'return status;'];

test.for(['simd128', 'scalar', 'integer'])('%s holds no secret afterwards', (name) => {
  expect(leavesResidue(shipped(name))).toBe(false);
});

test('a module would show an unwiped stream', async (context) => {
  needs(context, emcc);
  const native = await unwiped(STREAM_AT_FINISH);
  expect(leavesResidue(await compile({ ...moduleBuild('portable', false), native }))).toBe(true);
});

test('the C calls would show the unwiped end of a workspace', async (context) => {
  needs(context, 'clang-19');
  const program = await compile({
    compiler: ['clang-19', '-O2'],
    backends: ['avx2'],
    sources: ['test/audit/programs/residue.c'],
    native: await unwiped(WORKSPACE),
  });
  expect((await run([program])).toString()).toMatch(/[1-9]\d* bytes of scratch/);
});
