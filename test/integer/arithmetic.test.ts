import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, test } from 'vitest';
import { CORE_FLAGS } from '../../tools/compile.ts';
import { run } from '../../tools/process.ts';
import { backendUnit } from '../../tools/sources.ts';
import { needs } from '../support/needs.ts';

const folder = mkdtempSync(join(tmpdir(), 'falcon-simd-'));
afterAll(() => rmSync(folder, { recursive: true }));

const programs = new Map();

/** One of this folder's programs, with the arithmetic of a backend and none of the rest of it. */
function program(name, backend, flags = []) {
  const path = join(folder, [name, backend, ...flags].join(''));
  if (!programs.has(path)) {
    const unit = backendUnit(backend);
    const command = [
      ...['gcc', '-O2', ...CORE_FLAGS, ...unit.flags, ...flags, '-Inative', '-Inative/include'],
      // Drops the part of exact_test.c that needs a queue.
      ...['-ffunction-sections', '-Wl,--gc-sections'],
      `test/integer/${name}.c`,
      ...unit.sources.filter((file) => /\/(binary64_\w+|butterflies|exact_test)\.c$/.test(file)),
    ];
    programs.set(
      path,
      run([...command, '-lm', '-o', path]).then(() => path),
    );
  }
  return programs.get(path);
}

const linesOf = async (path, ...args) =>
  (await run([await path, ...args])).toString().trim().split('\n');

const OPERATIONS =
  'add sub shared_add shared_sub mul div sqrt half round floor round_to_int from_int';
const STEPS = 'threshold merge unmerge split adjust not_finite';

describe.concurrent.for([
  { words: '64-bit', flags: [], count: 10_000_000 },
  { words: '32-bit', flags: ['-DFSIMD_NARROW_WORDS'], count: 1_000_000 },
])("the integer backend on $words words gives the hardware's bits", ({ flags, count }) => {
  test.for(OPERATIONS.split(' '))('%s', async (operation, context) => {
    needs(context, 'gcc');
    const path = program('against_hardware', 'integer', flags);
    context.expect(Number(await linesOf(path, operation, 'edges'))).toBeGreaterThan(500_000);
    context.expect(Number(await linesOf(path, operation, `${count}`))).toBe(count);
  });

  test.for(STEPS.split(' '))('the step %s', async (step, context) => {
    needs(context, 'gcc');
    const hardware = await linesOf(program('steps', 'portable'), step);
    context.expect(new Set(hardware).size).toBe(1000);
    context.expect(await linesOf(program('steps', 'integer', flags), step)).toEqual(hardware);
  });
});
