// Constant time under Valgrind, which reports each branch or address that depends on a secret.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cached, compile } from '../../tools/compile.ts';
import { attempt, root, run } from '../../tools/process.ts';
import { emcc } from '../../tools/toolchains.ts';
import { moduleBuild } from '../../wasm/build.ts';
import { needs } from '../support/needs.ts';
import { dividingFunctions, divisionsInModule, withDivision } from './divisions.ts';
import { declassifyBy } from './hook.ts';
import { LEAKS } from './leaks.ts';
import { atLength } from './length.ts';
import { ALGORAND, marksOf, planFor, plansToAudit, ROUND3 } from './plans.ts';
import { leakingModule, shipped, wabt, withDeclassification } from './webassembly/modules.ts';
import { scriptOf } from './webassembly/script.ts';

const VALGRIND = ['valgrind', '-q', '--error-exitcode=9', '--expensive-definedness-checks=yes'];

const nativeBuild = (backend, compiler, level, native = undefined) => ({
  compiler: [compiler, level, '-gdwarf-4', ...declassifyBy('valgrind')],
  backends: [backend],
  sources: ['test/audit/programs/constant_time.c'],
  native,
});

async function auditBuild(build, { index, calls }) {
  const numbers = [index, ...calls.map(({ choice }) => choice)];
  return attempt([...VALGRIND, await compile(build), ...numbers.map(String)]);
}

const matrix = ['portable', 'integer', 'sse2', 'avx2'].flatMap((backend) =>
  ['gcc', 'clang-19'].flatMap((compiler) =>
    ['-O2', '-O3', '-Os'].map((level) => [backend, compiler, level]),
  ),
);
/** Each backend, compiler and level at least once. */
const QUICK = [
  'portable gcc -Os',
  'integer clang-19 -O2',
  'sse2 clang-19 -Os',
  'sse2 gcc -O2',
  'avx2 gcc -O3',
];

describe('native code under Valgrind', () => {
  test.concurrent.for(matrix.filter((row) => atLength || QUICK.includes(row.join(' '))))(
    '%s, %s %s',
    async ([backend, compiler, level], context) => {
      needs(context, compiler, 'clang-19', 'valgrind', 'llvm-objdump-19');
      const build = nativeBuild(backend, compiler, level);
      for (const plan of await plansToAudit(3)) {
        const { status, stdout, stderr } = await auditBuild(build, plan);
        context.expect(stderr.slice(0, 3000)).toBe('');
        context
          .expect([status, stdout.toString()])
          .toEqual([0, `${[...marksOf(plan.calls), backend].join('\n')}\n`]);
      }
      context.expect(await dividingFunctions(build)).toEqual([]);
    },
  );

  test.concurrent.for(Object.entries(LEAKS))('catches %s', async ([, leak], context) => {
    needs(context, 'gcc', 'clang-19', 'valgrind');
    const build = nativeBuild('avx2', 'gcc', '-O3', await leak.plant());
    const { status, stderr } = await auditBuild(build, await planFor(leak.framing));
    context.expect(status).toBe(9);
    context.expect(stderr).toMatch(new RegExp(`at 0x\\w+: \\w*${leak.within}`));
  });

  test('catches a division', async (context) => {
    needs(context, 'gcc', 'llvm-objdump-19');
    const build = nativeBuild('avx2', 'gcc', '-O3', await withDivision());
    expect(await dividingFunctions(build)).not.toEqual([]);
  });
});

/** wasm2c writes a few instructions with a test for 0 or NaN that engines do not make. */
const withoutOwnBranches = (code) =>
  code
    .replace(
      /#define (I32|I64)_(CLZ|CTZ)\(x\) \(\(x\) \? (__builtin_\w+)\(x\) : \d+\)/g,
      '#define $1_$2(x) $3(x)',
    )
    .replace(/= wasm_(sqrt|floor)\(/g, '= __builtin_$1(')
    .replace(/(= \(f(32|64)\) *)wasm_quietf?\(/g, '$1(')
    .replace(/= wasm_fabs\(/g, '= __builtin_fabs(');

/** At -O0 every `select` becomes a branch, which Valgrind then reports. */
async function auditModule(path, script) {
  const harness = join(root, 'test/audit/programs/constant_time_wasm.c');
  const module = await withDeclassification(path);
  const texts = [harness, join(root, 'native/engine/exports.h')].map((file) =>
    readFileSync(file, 'utf8'),
  );
  const folder = await cached([module, texts, `${withoutOwnBranches}`], async (cwd) => {
    await run([wabt('bin', 'wasm2c'), '-n', 'module', module, '-o', 'module.c'], { cwd });
    writeFileSync(
      join(cwd, 'module.c'),
      withoutOwnBranches(readFileSync(join(cwd, 'module.c'), 'utf8')),
    );
    const runtime = wabt('share', 'wabt', 'wasm2c');
    const flags = [
      '-O0',
      '-gdwarf-4',
      '-mavx2',
      '-fno-math-errno',
      '-DWASM_RT_USE_MMAP=0',
      '-DWASM_RT_MEMCHECK_BOUNDS_CHECK=1',
    ];
    const includes = [
      '.',
      wabt('include'),
      runtime,
      join(root, 'native'),
      join(root, 'native/include'),
    ].map((path) => `-I${path}`);
    const sources = [
      harness,
      'module.c',
      `${runtime}/wasm-rt-impl.c`,
      `${runtime}/wasm-rt-mem-impl.c`,
    ];
    await run(['clang-19', ...flags, ...includes, ...sources, '-lm', '-o', 'program'], { cwd });
  });
  return attempt([...VALGRIND, join(folder, 'program')], { input: script, timeout: 1_800_000 });
}

describe('the shipped WebAssembly under Valgrind', () => {
  const textOf = async (path) => `${await run([wabt('bin', 'wasm2wat'), path])}`;
  const tools = ['clang-19', 'valgrind', wabt('bin', 'wasm2c')];

  test.concurrent.for(['simd128', 'scalar', 'integer'])(
    '%s',
    { timeout: 1_800_000 },
    async (name, context) => {
      needs(context, ...tools);
      const path = shipped(name);
      const { script, marks } = scriptOf(await plansToAudit());
      const { status, stdout, stderr } = await auditModule(path, script);
      context.expect(stderr.slice(0, 3000)).toBe('');
      context.expect([status, stdout.toString()]).toEqual([0, `${marks.join('\n')}\n`]);
      context.expect(divisionsInModule(await textOf(path))).toEqual([]);
    },
  );

  test.concurrent.for([ROUND3, ALGORAND])(
    'catches a select in a tie, in framing %i',
    { timeout: 1_800_000 },
    async (framing, context) => {
      needs(context, emcc, ...tools);
      const { script } = scriptOf([await planFor(framing)]);
      const { status, stderr } = await auditModule(await leakingModule(), script);
      context.expect(status).toBe(9);
      context.expect(stderr).toContain('Conditional jump');
    },
  );

  test('catches a division', async (context) => {
    needs(context, emcc, wabt('bin', 'wasm2wat'));
    const path = await compile({ ...moduleBuild('simd128', false), native: await withDivision() });
    expect(divisionsInModule(await textOf(path))).not.toEqual([]);
  });
});
