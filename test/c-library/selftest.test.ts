// The C self-test passes on sound builds, and fails on planted faults.
import { describe, expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { attempt } from '../../tools/process.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { atLength } from '../audit/length.ts';
import { processors } from '../parity/targets/arm.ts';
import { RV64GC, riscvEmulator } from '../parity/targets/riscv.ts';
import { hostBackend, libraryFrom, qemuX86, SSE2_ONLY } from '../parity/targets/x86.ts';
import { WITHOUT_SELF_CHECK } from '../support/addons.ts';
import { needs } from '../support/needs.ts';
import {
  buildTargets,
  byCMake,
  CMAKE_NEEDS,
  configure,
  fileIn,
  MANY_BACKENDS,
  output,
  partsThatPassed,
  scratchFolder,
  withSelftest,
} from './builds.ts';

const selftestOf = (build) => fileIn(build, 'falcon_simd_selftest')();
const fromHostDown = (backends) => backends.slice(Math.max(backends.indexOf(hostBackend), 0));

/** The parts that ctest gave this result. */
const partsThat = (result, printed) =>
  [...printed.matchAll(/Test +#\d+: falcon_simd_(\w+) [ .*]+(\w+)/g)].flatMap(([, part, was]) =>
    was === result ? part : [],
  );

describe('a sound build', () => {
  test.concurrent.for([
    ['gcc', byCMake.x86, libraryFrom('avx512').backends],
    ['clang-19', byCMake.unsafe, MANY_BACKENDS],
  ])(
    'by %s passes ctest on each backend that runs here',
    async ([compiler, build, backends], context) => {
      needs(context, ...CMAKE_NEEDS, compiler);
      const printed = await output(['ctest'], { cwd: await build() });
      context.expect(partsThat('Passed', printed)).toEqual(['library', ...fromHostDown(backends)]);
    },
  );

  test.concurrent.for(
    [
      ['aarch64-linux-gnu-gcc', byCMake.aarch64, processors.neon_sha3, ['neon_sha3', 'neon']],
      ['aarch64-linux-gnu-gcc', byCMake.aarch64, processors.neon, ['neon']],
      ['riscv64-linux-gnu-gcc', byCMake.riscv, riscvEmulator(RV64GC), ['rv64']],
      ...(atLength
        ? [['riscv64-linux-gnu-gcc', byCMake.riscv, riscvEmulator(RV64GC, 128), ['rvv', 'rv64']]]
        : []),
    ].map(([compiler, build, emulator, backends]) => ({ compiler, build, emulator, backends })),
  )(
    'passes on a processor that has $backends',
    async ({ compiler, build, emulator, backends }, context) => {
      needs(context, ...CMAKE_NEEDS, compiler, emulator[0]);
      const printed = await output([...emulator, await selftestOf(build)]);
      context.expect(partsThatPassed(printed)).toEqual([...backends, 'library']);
      context.expect(printed).toContain(`passed, on ${backends[0]}\n`);
    },
  );

  test('does not pass a backend that it cannot run, or one that it lacks', async (context) => {
    needs(context, ...CMAKE_NEEDS, 'gcc', 'qemu-x86_64');
    const program = await selftestOf(byCMake.x86);
    const { status, stdout } = await attempt([...qemuX86(SSE2_ONLY), program, 'avx2']);
    expect([status, stdout.toString()]).toEqual([77, expect.stringMatching(/^avx2: not run/)]);
    expect(await attempt([program, 'neon'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('avx512 avx2 sse2 library'),
    });
  });

  test('prints timings when asked', async (context) => {
    needs(context, ...CMAKE_NEEDS, 'gcc');
    const printed = await output([await selftestOf(byCMake.x86), '--timings', 'sse2']);
    const times = [...printed.matchAll(/(?:keygen|prepare|sign \d|verify) ([\d.]+)/g)];
    expect(times.map(([, time]) => Number(time) > 0)).toEqual(Array(10).fill(true));
  });
});

describe('a planted fault', () => {
  /** The part and the name of each check that failed. */
  async function failuresOf(context, changes) {
    needs(context, 'clang-19');
    const program = await compile(withSelftest({ ...libraryFrom('sse2'), ...changes }));
    const { status, stdout } = await attempt([program, 'sse2']);
    expect(status).toBe(1);
    return [...new Set(stdout.toString().match(/(?<=^FAILED sse2: )[^:]+/gm))];
  }

  test('in the last bit of a table, which no whole call meets, is named', async (context) => {
    const native = await variantOfNative({
      'kernels/rcdt.h': ['0x00000003665DA998', '0x00000003665DA999'],
    });
    expect(await failuresOf(context, { native })).toEqual(['BaseSampler 1', 'BaseSampler 2']);
  });

  test("in rounding is caught without the library's own guard", async (context) => {
    const failures = await failuresOf(context, {
      compiler: ['clang-19', '-O2', '-mfma', '-ffp-contract=fast'],
      native: await variantOfNative(WITHOUT_SELF_CHECK),
    });
    expect(failures).toEqual(
      expect.arrayContaining(['the exponential', 'the FFT', "the FFT's slots", 'key', 'Algorand']),
    );
  });

  test('in a backend that the library does not choose fails ctest, for that backend', async (context) => {
    needs(context, ...CMAKE_NEEDS, 'clang-19');
    const cwd = scratchFolder(context);
    const native = await variantOfNative({
      'kernels/scalar/chacha.c': ['(block >> 32)', '(block >> 33)'],
    });
    await configure(native, cwd, [
      '-DCMAKE_C_COMPILER=clang-19',
      '-DCMAKE_BUILD_TYPE=Debug',
      '-DFSIMD_BACKENDS=sse2;portable',
      '-DFSIMD_SHARED=OFF',
      '-DFSIMD_MAX_DEGREE=512',
    ]);
    await buildTargets(cwd);
    const { status, stdout } = await attempt(['ctest', '--output-on-failure'], { cwd });
    const printed = stdout.toString();
    expect(status).not.toBe(0);
    expect([partsThat('Passed', printed), partsThat('Failed', printed)]).toEqual([
      ['library', 'sse2'],
      ['portable'],
    ]);
    expect(printed).toContain('FAILED portable: ChaCha20: other bytes');
  });
});
