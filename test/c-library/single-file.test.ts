// dist/c/falcon_simd.c. The parity suite has four more builds of it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { root, run } from '../../tools/process.ts';
import { singleFile } from '../../tools/single-file.ts';
import { testAtLength } from '../audit/length.ts';
import { aarch64Build, processors } from '../parity/targets/arm.ts';
import { RV64GC, riscvBuild, riscvEmulator } from '../parity/targets/riscv.ts';
import { libraryFrom, qemuX86 } from '../parity/targets/x86.ts';
import { needs } from '../support/needs.ts';
import {
  MINGW,
  output,
  partsThatPassed,
  scratchFolder,
  singleFileFolder,
  singleFileObject,
  withSelftest,
} from './builds.ts';

const AARCH64 = 'clang-19 --target=aarch64-linux-gnu';
const RISCV = 'clang-19 --target=riscv64-linux-gnu';

test.for(Object.entries(singleFile()))('the package holds %s', ([name, text]) => {
  expect(readFileSync(join(root, 'dist', 'c', name), 'utf8') === text).toBe(true);
});

test.concurrent.for([
  ['gcc', 'sse2'],
  ['gcc -mavx2', 'avx2'],
  ['gcc -march=skylake-avx512', 'avx512'],
  ['gcc -m32 -ffreestanding', 'integer'],
  ['gcc -m32 -ffreestanding -msse2 -mfpmath=sse', 'portable'],
  ['clang-14 -march=haswell', 'avx2'],
  ['clang-19 -std=c11 -DFSIMD_MAX_DEGREE=512', 'sse2'],
  ['clang-19 -march=haswell -DFSIMD_USE_INTEGER', 'integer'],
  [`${MINGW} -march=haswell`, 'sse2'],
  ['aarch64-linux-gnu-gcc', 'neon'],
  [`${AARCH64} -march=armv8.2-a+sha3`, 'neon_sha3'],
  ['riscv64-linux-gnu-gcc', 'rv64'],
  [`${RISCV} -march=rv64gcv`, 'rvv'],
  ['clang-14 --target=riscv64-linux-gnu -march=rv64gcv', 'rv64'],
  ['clang-19 --target=wasm32 -ffreestanding -msimd128', 'simd128'],
  ['powerpc64-linux-gnu-gcc', 'portable'],
  ['arm-none-eabi-gcc -ffreestanding -mcpu=cortex-m4', 'integer'],
])('%s takes %s, with no warning', async ([words, backend], context) => {
  const command = [...words.split(' '), join(await singleFileFolder(), 'falcon_simd.c')];
  needs(context, command[0]);
  await run([...command, '-fsyntax-only', '-Wall', '-Wextra', '-Werror']);
  context
    .expect(await output([...command, '-E', '-dM']))
    .toMatch(new RegExp(`^#define FSIMD_BACKEND ${backend}$`, 'm'));
});

test.for(['gcc', 'clang-19'])(
  '%s builds the example with no flag and no library',
  async (compiler, context) => {
    needs(context, compiler);
    const [cwd, folder] = [scratchFolder(context), await singleFileFolder()];
    await run(
      [
        compiler,
        `-I${folder}`,
        join(root, 'examples/c/sign.c'),
        await singleFileObject(compiler)(),
      ],
      { cwd },
    );
    expect(await output([join(cwd, 'a.out')])).toBe('verified a signature of 666 bytes on sse2\n');
  },
);

const onX86 = libraryFrom('sse2');
const [onArm, onRiscv] = [aarch64Build([]), riscvBuild(RV64GC)];

testAtLength([
  ['gcc -O3 -mavx2 -mfma', 'avx2', onX86, qemuX86('Haswell')],
  ['gcc -Os -DFSIMD_USE_PORTABLE', 'portable', onX86, []],
  ['clang-19 -O3 -DFSIMD_USE_INTEGER', 'integer', onX86, []],
  ['aarch64-linux-gnu-gcc -O2', 'neon', onArm, processors.neon],
  [`${AARCH64} -O2 -march=armv8.2-a+sha3`, 'neon_sha3', onArm, processors.neon_sha3],
  ['riscv64-linux-gnu-gcc -O2', 'rv64', onRiscv, riscvEmulator(RV64GC)],
  [`${RISCV} -O2 -march=rv64gcv`, 'rvv', onRiscv, riscvEmulator(RV64GC, 128)],
])(
  'a build by %s passes the self-test on %s',
  async ([words, backend, build, emulator], context) => {
    const compiler = words.split(' ');
    needs(context, compiler[0], build.compiler[0], ...emulator.slice(0, 1));
    const program = await compile(
      withSelftest({ ...build, backends: [backend], prebuilt: singleFileObject(...compiler) }),
    );
    context
      .expect(partsThatPassed(await output([...emulator, program, backend])))
      .toEqual([backend]);
  },
);
