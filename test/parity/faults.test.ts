// The parity suite can fail: each faulty build is caught, and its fault is named. And no careless
// build signs with other bytes: it gives the golden ones, or refuses, or does not compile.
import { beforeEach, describe, expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { which } from '../../tools/process.ts';
import { readBackend } from '../../tools/sources.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { atLength } from '../audit/length.ts';
import {
  byCMake,
  CMAKE_NEEDS,
  cmakeBuild,
  fileIn,
  MANY_BACKENDS,
  MINGW,
  WINE,
} from '../c-library/builds.ts';
import { needs } from '../support/needs.ts';
import { fft } from './checks/arithmetic.ts';
import { subroutineChecks } from './checks/index.ts';
import { exponential } from './checks/sampler.ts';
import {
  parityKeys,
  retries,
  round3,
  round3WithSampler2,
  signCase,
  tree,
} from './checks/signing.ts';
import { compare, consult, digestOf, fusedInstruction } from './compare.ts';
import golden from './golden.json' with { type: 'json' };
import { hostedTarget } from './target.ts';
import { aarch64Build, processors } from './targets/arm.ts';
import { oracle, portableBuild } from './targets/portable.ts';
import { qemuX86, SSE2_ONLY } from './targets/x86.ts';

const FLOATING_POINT_ERROR = 17;
const GAVE_UP = 18;

const avx2 = (changes, emulator = []) =>
  hostedTarget({
    name: 'faulty',
    emulator,
    build: { compiler: ['clang-19', '-O2'], backends: ['avx2', 'sse2'], ...changes },
  });

async function failuresOf(target) {
  const results = await compare(target, await consult(oracle, subroutineChecks));
  return Object.fromEntries(
    Object.entries(results).flatMap(([check, { failure }]) => (failure ? [[check, failure]] : [])),
  );
}

beforeEach((context) => needs(context, ...oracle.needs));

test('fused multiply-add', async () => {
  const target = avx2({
    compiler: ['clang-19', '-O2', '-mfma', '-ffp-contract=fast'],
    backends: ['avx2'],
  });
  expect(await failuresOf(target)).toMatchObject({
    fft: expect.stringMatching(/^fft_forward size \d+: byte/),
    exponential: expect.stringMatching(/^thresholds/),
  });
  expect(fusedInstruction(await target.disassemble())).toMatch(/^vf/);
  // Such a build refuses to sign, too.
  expect(await target.execute((await retries(oracle)).cases.slice(0, 1))).toEqual([
    Uint8Array.of(FLOATING_POINT_ERROR),
  ]);
});

test('a table limb that is off by one', async () => {
  const native = await variantOfNative({
    'kernels/rcdt.h': ['0x00000003665DA998', '0x00000003665DA999'],
  });
  expect(await failuresOf(avx2({ native }))).toEqual({
    'base-sampler': expect.stringMatching(/^base_sampler edges \d+: byte/),
    'base-sampler-2': expect.stringMatching(/^sliced_sampler edges \d+: byte/),
  });
});

test('falling back to another backend', async (context) => {
  const emulator = qemuX86(SSE2_ONLY);
  needs(context, emulator[0]);
  expect(await failuresOf(avx2({}, emulator))).toEqual({ backend: 'sse2 ran in place of avx2' });
});

test('each retry vector does need a second attempt', async () => {
  const native = await variantOfNative({
    'scheme/sign/attempts.c': ['MAX_ATTEMPTS = 27', 'MAX_ATTEMPTS = 1'],
  });
  const { cases } = await retries(oracle);
  expect(
    await hostedTarget({ name: 'one attempt', build: { ...portableBuild, native } }).execute(cases),
  ).toEqual(cases.map(() => Uint8Array.of(GAVE_UP)));
});

describe('a careless build', () => {
  const byHand = (words, changes = {}) => ({
    build: { compiler: words.split(' '), backends: ['avx2'], careless: true, ...changes },
  });

  /** With no Microsoft headers or libraries here, MinGW's stand in for two helpers of its runtime. */
  const byClangCl = {
    build: {
      compiler: [MINGW, '-O1', '-Wa,-muse-unaligned-vector-move'],
      backends: ['avx2'],
      libraries: ['-Wl,--defsym=__chkstk=___chkstk_ms,--defsym=_fltused=0,-u,___chkstk_ms'],
      output: 'program.exe',
      prebuilt: fileIn(
        cmakeBuild(
          'clang-cl-19',
          [
            '-DCMAKE_SYSTEM_NAME=Windows',
            `-DCMAKE_AR=${which('llvm-lib-19')}`,
            '-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY',
            '-DCMAKE_C_FLAGS=/WX /arch:AVX2 /GS- /Zl /clang:-ffreestanding',
            '-DFSIMD_BACKENDS=avx2',
          ],
          { targets: ['falcon_simd_static'] },
        ),
        'falcon_simd.lib',
      ),
    },
    emulator: WINE,
    tools: [...CMAKE_NEEDS, 'clang-cl-19', 'llvm-lib-19', 'wine'],
  };

  const harmless = {
    'clang with -mfma and no word on contraction': byHand('clang-19 -O2 -mfma'),
    'clang for AArch64 with no flags': {
      ...byHand('clang-19 --target=aarch64-linux-gnu', {
        backends: ['neon'],
        linker: aarch64Build([]).linker,
      }),
      emulator: processors.neon,
    },
    'clang-cl through CMake': byClangCl,
    'clang with unsafe flags through CMake': {
      build: {
        compiler: ['clang-19', '-O2'],
        backends: MANY_BACKENDS,
        prebuilt: fileIn(byCMake.unsafe, 'libfalcon_simd.a'),
      },
      tools: CMAKE_NEEDS,
    },
    ...(atLength && { 'gcc with -mfma and no word on contraction': byHand('gcc -O2 -mfma') }),
  };

  // Few signatures of a fused build differ, so the tree and two kernels are compared too.
  test.concurrent.for(Object.entries(harmless))(
    'by %s gives the golden bytes',
    async ([name, row], context) => {
      const target = hostedTarget({ name, ...row });
      needs(context, ...target.needs);
      const keys = await parityKeys(oracle);
      const checks = [fft, exponential, tree(keys), round3(keys), round3WithSampler2(keys)];
      for (const check of await consult(target, checks))
        context.expect(digestOf(check.cases), check.name).toBe(golden[check.name]);
      context.expect(fusedInstruction(await target.disassemble())).toBeUndefined();
    },
  );

  test.concurrent.for([
    'clang-19 -O2 -mfma -ffast-math -fno-finite-math-only',
    ...(atLength ? ['clang-19 -O2 -mfma -funsafe-math-optimizations'] : []),
  ])('by %s uses no secret, and still verifies', async (words, context) => {
    const target = hostedTarget({ name: words, ...byHand(words) });
    const key = (await parityKeys(oracle)).find(({ degree }) => degree === 1024);
    const { args } = signCase(key, 'careless');
    const [signed] = await oracle.execute([{ routine: 'sign', args }]);
    const refused = [
      { routine: 'keygen', args: [key.scheme, args[3]] },
      { routine: 'sign', args },
      { routine: 'sign_low_memory', args: [...args, new Uint8Array(), 0, 0, 0] },
      { routine: 'algorand_sign', args: [key.secretKey, args[2], 0] },
    ];
    const verify = {
      routine: 'verify',
      args: [key.scheme, key.publicKey, args[2], signed.subarray(1)],
    };
    context
      .expect(await target.execute([...refused, verify]))
      .toEqual([...refused.map(() => Uint8Array.of(FLOATING_POINT_ERROR)), Uint8Array.of(0)]);
  });

  // Each kernel that cannot fill a 512-bit vector, left to the shared code in turn.
  test.for([
    ['base_sampler', 'kernels/vector/base_sampler.c'],
    ['keccak_x4', 'kernels/vector/keccak_x4.c'],
  ])('with 512-bit vectors and the shared %s does not compile', async ([kernel, file]) => {
    const backend = readBackend('avx512');
    const native = await variantOfNative({
      'backends/avx512/backend.json': JSON.stringify({
        ...backend,
        kernels: { ...backend.kernels, [kernel]: [file] },
      }),
    });
    await expect(
      compile({ compiler: ['clang-19', '-O2'], backends: ['avx512'], native }),
    ).rejects.toThrow(new RegExp(`${file}:.*static assertion failed`));
  });
});
