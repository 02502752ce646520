import { describe, expect, test } from 'vitest';
import { compile, compileObjects } from '../../tools/compile.ts';
import { attempt, run } from '../../tools/process.ts';
import { subroutineChecks } from '../parity/checks/index.ts';
import { lowMemory } from '../parity/checks/low-memory.ts';
import { parityKeys } from '../parity/checks/signing.ts';
import { compare, consult } from '../parity/compare.ts';
import { boardTarget } from '../parity/targets/embedded.ts';
import { oracle } from '../parity/targets/portable.ts';
import { needs } from '../support/needs.ts';
import { ARM_GCC, boardBuild, clangFor, emulate, M4_GCC, QEMU, usesR9 } from './board.ts';
import { headlineFigures, measureCalls, measuredBuild } from './measure.ts';

const PROGRAMS = [ARM_GCC, QEMU, 'clang-19', 'llvm-objdump-19'];
const text = async (...command) => (await run(command)).toString();

/** The parity row has gcc and the hard-float ABI. This is a core with no floating-point unit. */
const withClang = boardTarget({
  name: 'clang',
  compiler: clangFor('cortex-m4', 'soft'),
  backend: 'cortex_m4',
  board: 'mps2-an386',
  share: 1,
});

describe.for([
  ['gcc', measuredBuild(512)],
  ['clang', withClang.probe],
])('the library from %s', ([, build]) => {
  const library = () => compileObjects({ ...build, sources: [], backendSources: [] });

  test('does not touch r9, nor does what it calls', async (context) => {
    needs(context, ...PROGRAMS);
    const listing = await text('arm-none-eabi-objdump', '-d', await compile(build));
    expect(listing).toContain('umaal');
    expect(usesR9(listing)).toEqual([]);
  });

  test("calls none of the compiler's floating-point or division routines", async (context) => {
    needs(context, ...PROGRAMS);
    const called = await text('arm-none-eabi-nm', '-uj', ...(await library()));
    const outside = called.split('\n').filter((name) => name && !name.startsWith('fsimd_'));
    expect(outside.length).toBeGreaterThan(0);
    const allowed = /^(mem(cpy|move|set)|__aeabi_(mem\w+|unwind_cpp_pr\d)|__ctzdi2)$/;
    expect(outside.filter((name) => !allowed.test(name))).toEqual([]);
    expect(await text('arm-none-eabi-nm', await compile(build))).not.toMatch(/__aeabi_d/);
  });

  test('has no division, and no branch or condition in its floating point', async (context) => {
    needs(context, ...PROGRAMS);
    const objects = await library();
    expect(await text('arm-none-eabi-objdump', '-d', ...objects)).not.toMatch(/\t[su]div/);
    const floating = objects.filter((path) => path.includes('binary64_'));
    const listing = await text('arm-none-eabi-objdump', '-d', ...floating);
    expect(listing).toContain('binary64_add_sub');
    expect(
      listing.match(/\t(it[te]*|cbn?z|tb[bh]|b(eq|ne|c[cs]|mi|pl|v[cs]|hi|l[set]|g[et]))\b.*/g),
    ).toBeNull();
  });

  test('has no variables, so it is reentrant', async (context) => {
    needs(context, ...PROGRAMS);
    const [, ...rows] = (await text('arm-none-eabi-size', ...(await library()))).trim().split('\n');
    expect(rows.length).toBeGreaterThan(30);
    // gcc counts the four `const volatile` operands of floating_point_check as data.
    const readOnly = /^\s*\d+\s+(0\s+0\s|32\s+0\s.*\/floating\.o$)/;
    expect(rows.filter((row) => !readOnly.test(row))).toEqual([]);
  });
});

test('the search for r9 finds it alone, in a list and as sb', () => {
  const lines = ['\tmov\tr9, r0', '\tpush\t{r8, r9, lr}', '\tldr\tr0, [sb]', '\tsbc\tr0, r1'];
  expect(usesR9(lines.join('\n'))).toEqual(lines.slice(0, 3));
});

test('clang and soft float agree with the oracle on the kernels and all of low-memory', async (context) => {
  needs(context, ...PROGRAMS);
  const checks = await consult(oracle, [...subroutineChecks, lowMemory(await parityKeys(oracle))]);
  const results = await compare(withClang, checks);
  expect(Object.values(results).flatMap(({ failure }) => failure ?? [])).toEqual([]);
});

test('the assembly rounds as the integer backend does', async (context) => {
  needs(context, ...PROGRAMS);
  const program = await compile({
    ...boardBuild(M4_GCC, 'cortex_m4'),
    backendSources: ['test/embedded/arithmetic.c'],
  });
  const { status, stdout } = await attempt(emulate(program));
  const words = Array.from(new BigUint64Array(Uint8Array.from(stdout).buffer));
  expect(status, `differs on ${words.map((word) => word.toString(16))}`).toBe(0);
  expect(words[0]).toBeGreaterThan(2_000_000n);
});

test.for([512, 1024])(
  'Falcon-%i leaves only return addresses on the stack',
  async (degree, context) => {
    needs(context, ...PROGRAMS);
    const calls = Object.entries(await measureCalls(measuredBuild(degree)));
    // The wrappers' frames lie above the wiped region. Verification, which wipes nothing, is the control.
    const leaving = calls.filter(([, { notZero }]) => notZero > 64).map(([name]) => name);
    expect(leaving).toEqual(
      calls.map(([name]) => name).filter((name) => name.startsWith('verify')),
    );
  },
);

test('Falcon-512 meets its targets for memory, code size and instructions', async (context) => {
  needs(context, ...PROGRAMS);
  const build = measuredBuild(512);
  const figures = await headlineFigures(build, await measureCalls(build));
  expect(figures.filter(({ value, target }) => !(value > 0 && value <= target))).toEqual([]);
});
