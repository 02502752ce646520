import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cached, compile } from '../../tools/compile.ts';
import { attempt, root, run } from '../../tools/process.ts';
import { emcc, toolPath } from '../../tools/toolchains.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { moduleBuild } from '../../wasm/build.ts';
import { disassembleProgram } from '../parity/target.ts';
import { sha256 } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { atLength } from './length.ts';

const VALGRIND = ['valgrind', '-q', '--error-exitcode=9', '--expensive-definedness-checks=yes'];

const nativeBuild = (backend, compiler, level, native = undefined) => ({
  compiler: [compiler, level, '-gdwarf-4', '-DFSIMD_VALGRIND'],
  backends: [backend],
  sources: ['test/audit/programs/constant_time.c'],
  backendSources: ['test/audit/programs/ties.c'],
  native,
});

const matrix = ['portable', 'integer', 'sse2', 'avx2'].flatMap((backend) =>
  ['gcc', 'clang-19'].flatMap((compiler) =>
    ['-O2', '-O3', '-Os'].map((level) => [backend, compiler, level]),
  ),
);
/** Each backend, compiler and level at least once. */
const QUICK = ['portable gcc -Os', 'integer clang-19 -O2', 'sse2 clang-19 -Os', 'avx2 gcc -O3'];

/** Valgrind does not see that a division's time varies, so there must be none. */
const INTEGER_DIVISION = /\si?div[bwlq]?\s/;

const LEAKS = {
  'a branch': ['z[i]);', 'z[i]);\n if (z[0] & 1) __asm__ volatile("nop");'],
  'an address': ['z[i]);', 'z[i]);\n (void)*(volatile int16_t *)&factor_ntt[z[0] & 255];'],
};
const leaking = (edit) => variantOfNative({ 'scheme/sign/attempts.c': edit });

describe('native code under Valgrind', () => {
  test.concurrent.for(matrix.filter((row) => atLength || QUICK.includes(row.join(' '))))(
    '%s, %s %s',
    async ([backend, compiler, level], context) => {
      needs(context, compiler, 'valgrind', 'llvm-objdump-19');
      const build = nativeBuild(backend, compiler, level);
      const { status, stdout, stderr } = await attempt([
        ...VALGRIND,
        await compile(build),
        atLength ? '6' : '2',
      ]);
      context.expect(stderr.slice(0, 3000)).toBe('');
      context.expect([status, stdout.toString()]).toEqual([0, `${backend}\n`]);
      context
        .expect((await disassembleProgram({ ...build, sources: [] })).match(INTEGER_DIVISION)?.[0])
        .toBeUndefined();
    },
  );

  test.for(Object.entries(LEAKS))('catches %s on a secret', async ([, edit], context) => {
    needs(context, 'gcc', 'valgrind');
    const { status, stderr } = await attempt([
      ...VALGRIND,
      await compile(nativeBuild('avx2', 'gcc', '-O3', await leaking(edit))),
      '1',
    ]);
    expect(status).toBe(9);
    expect(stderr).toContain('transform_times');
  });

  test('catches a division', async (context) => {
    needs(context, 'gcc', 'llvm-objdump-19');
    const native = await leaking(['modq_shrink(z[i])', '(int16_t)(z[i] % (int32_t)barrier32(Q))']);
    expect(
      await disassembleProgram({ ...nativeBuild('avx2', 'gcc', '-O3', native), sources: [] }),
    ).toMatch(INTEGER_DIVISION);
  });
});

const wabt = (...path) => toolPath('wabt', ...path);

/** Turns the marks of native/core/secret.h into calls. Nothing else in the module changes. */
function withDeclassification(text) {
  const imports = `(import "audit" "declassify" (func $declassify (param i32) (result i32)))
    (import "audit" "declassify_bytes" (func $declassify_bytes (param i32 i32)))`;
  return text
    .replace(/i32\.const 0\s+i32\.rotl/g, () => 'call $declassify')
    .replace(/i32\.rotr\s+drop/g, () => 'call $declassify_bytes')
    .replace(/^ {2}\(func /m, (start) => imports + start);
}

/** wasm2c writes a few instructions with a test for 0 or NaN that engines do not make. */
const withoutOwnBranches = (code) =>
  code
    .replace(
      /#define (I32|I64)_(CLZ|CTZ)\(x\) \(\(x\) \? (__builtin_\w+)\(x\) : \d+\)/g,
      '#define $1_$2(x) $3(x)',
    )
    .replace(/= wasm_(sqrt|floor)\(/g, '= __builtin_$1(')
    .replace(/= wasm_fabs\(/g, '= __builtin_fabs(');

/** At -O0 every `select` becomes a branch, which Valgrind then reports. */
async function auditModule(path) {
  const harness = join(root, 'test/audit/programs/constant_time_wasm.c');
  const key = [
    sha256(readFileSync(path)),
    readFileSync(harness, 'utf8'),
    `${withDeclassification}${withoutOwnBranches}`,
  ];
  const folder = await cached(key, async (cwd) => {
    const text = (await run([wabt('bin', 'wasm2wat'), '--generate-names', path])).toString();
    writeFileSync(join(cwd, 'module.wat'), withDeclassification(text));
    await run([wabt('bin', 'wat2wasm'), '--debug-names', 'module.wat'], { cwd });
    await run([wabt('bin', 'wasm2c'), '-n', 'module', 'module.wasm', '-o', 'module.c'], { cwd });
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
  return attempt([...VALGRIND, join(folder, 'program'), ...(atLength ? ['all'] : [])], {
    timeout: 1_800_000,
  });
}

describe('the shipped WebAssembly under Valgrind', () => {
  const tools = ['clang-19', 'valgrind', wabt('bin', 'wasm2c')];

  test.concurrent.for(['simd128', 'scalar', 'integer'])(
    '%s',
    { timeout: 1_800_000 },
    async (name, context) => {
      needs(context, ...tools);
      const path = join(root, 'wasm', 'modules', `${name}.wasm`);
      const { status, stdout, stderr } = await auditModule(path);
      context.expect(stderr.slice(0, 3000)).toBe('');
      context.expect([status, stdout.toString()]).toEqual([0, 'done\n']);
      context
        .expect(
          (await run([wabt('bin', 'wasm2wat'), path]))
            .toString()
            .match(/i(32|64)\.(div|rem)_/)?.[0],
        )
        .toBeUndefined();
    },
  );

  test('catches a select on a secret', { timeout: 1_800_000 }, async (context) => {
    needs(context, emcc, ...tools);
    const select =
      '__asm__ volatile("i32.const 1\\ni32.const 2\\nlocal.get %0\\ni32.select\\ndrop" : : "r"(z[0]));';
    const native = await leaking(['z[i]);', `z[i]);\n ${select}`]);
    const { status, stderr } = await auditModule(
      await compile({ ...moduleBuild('portable', false), native }),
    );
    expect(status).toBe(9);
    expect(stderr).toContain('Conditional jump');
  });
});
