// Constant time in the machine code that V8 makes of the modules: Node itself runs under Valgrind.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { cached } from '../../tools/compile.ts';
import { root, run } from '../../tools/process.ts';
import { NATIVE } from '../../tools/sources.ts';
import { emcc } from '../../tools/toolchains.ts';
import { needs } from '../support/needs.ts';
import { atLength } from './length.ts';
import { ALGORAND, COMPRESSED, planFor, plansToAudit, ROUND3 } from './plans.ts';
import { leakingModule, shipped, wabt, withDeclassification } from './webassembly/modules.ts';
import { scriptOf } from './webassembly/script.ts';

const inFolder = (name) => join(root, 'test/audit/webassembly', name);
const TIMEOUT = 3_600_000;

const TIERS = {
  TurboFan: ['--no-liftoff'],
  Liftoff: ['--liftoff', '--no-wasm-tier-up', '--no-wasm-dynamic-tiering'],
};

async function addon() {
  const source = inFolder('memcheck.c');
  const command = ['clang-19', '-O2', '-shared', '-fPIC', `-I${NATIVE}`, source, '-o', 'a.node'];
  const key = [command, readFileSync(source, 'utf8')];
  return join(await cached(key, (cwd) => run(command, { cwd })), 'a.node');
}

/** Node starts slowly under Valgrind, so one process takes every job. */
async function audit(tier, jobs) {
  const valgrind = ['valgrind', '-q', '--error-limit=no', '--expensive-definedness-checks=yes'];
  const node = [process.execPath, '--single-threaded', '--allow-natives-syntax', ...TIERS[tier]];
  const command = [...valgrind, ...node, inFolder('under-valgrind.cjs'), await addon()];
  return JSON.parse(`${await run(command, { input: JSON.stringify(jobs), timeout: TIMEOUT })}`);
}

const jobOf = async (path, ...args) => ({
  path: await withDeclassification(path),
  ...scriptOf(...args),
});

test.concurrent.for(Object.keys(TIERS))(
  '%s lets no secret steer, unlike a control and a planted fault',
  { timeout: TIMEOUT },
  async (tier, context) => {
    needs(context, 'clang-19', 'valgrind', emcc, wabt('bin', 'wasm2wat'));
    const { expect } = context;
    const audited = await plansToAudit();
    const names = atLength ? ['simd128', 'scalar', 'integer'] : ['simd128'];
    const jobs = await Promise.all([
      // The compressed format hashes its message in varying time, by design.
      jobOf(shipped('simd128'), [await planFor(ROUND3, COMPRESSED)], true),
      jobOf(await leakingModule(), [await planFor(ROUND3), await planFor(ALGORAND)]),
      ...names.map((name) => jobOf(shipped(name), audited)),
    ]);
    const [control, planted, ...results] = await audit(tier, jobs);
    console.log(tier, { control: control.errors, planted: planted.errors });
    for (const [i, name] of names.entries())
      expect(results[i], name).toEqual({ errors: {}, marks: jobs[2 + i].marks, tier });
    expect(Object.keys(control.errors)).toEqual(['signFinish', 'verifyFinish', 'verifyWhole']);
    expect(Object.keys(planted.errors)).toEqual(['signFinish', 'algorandFinish']);
  },
);
