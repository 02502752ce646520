// Lists of backends, and what particular compilers and processors need.
import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { which } from '../../tools/process.ts';
import { NATIVE } from '../../tools/sources.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { atLength } from '../audit/length.ts';
import { aarch64Build, processors } from '../parity/targets/arm.ts';
import { RV64GC, riscvBuild, riscvEmulator } from '../parity/targets/riscv.ts';
import { libraryFrom, qemuX86, SSE2_ONLY } from '../parity/targets/x86.ts';
import { needs } from '../support/needs.ts';
import {
  buildTargets,
  CMAKE_NEEDS,
  cmakeBuild,
  configure,
  crossOptions,
  output,
  partsThatPassed,
  scratchFolder,
} from './builds.ts';

/** The backend that the example signed and verified on. */
async function backendThatSigns(build, emulator) {
  const program = await compile({ ...build, sources: ['examples/c/sign.c'] });
  return (await output([...emulator, program])).match(/^verified .* on (\w+)\n$/)?.[1];
}

const backendsIn = (printed) => printed.match(/falcon-simd backends: (.*)/)[1];

// builds.ts has a list of four, through CMake.
test.for([
  ['avx2 portable', 'portable'],
  ['avx2 integer', 'integer'],
  ['avx512 avx2 integer portable sse2', 'integer'],
])('without AVX2, the list %s falls back to %s', async ([list, backend], context) => {
  needs(context, 'clang-19', 'qemu-x86_64');
  const build = { ...libraryFrom('sse2'), backends: list.split(' ') };
  expect(await backendThatSigns(build, qemuX86(SSE2_ONLY))).toBe(backend);
});

describe('the default backends', () => {
  test.concurrent.for([
    ['gcc', '-m32 -ffreestanding', 'integer'],
    ['powerpc64-linux-gnu-gcc', '', 'portable'],
    ['riscv64-linux-gnu-gcc', '', 'rv64'],
    ['clang-14', '--target=riscv64-linux-gnu', 'rv64'],
    ['clang-19', '--target=riscv64-linux-gnu', 'rvv;rv64'],
    ['clang-19', '--target=riscv32-unknown-elf -march=rv32imac', 'integer'],
  ])('of %s %s are %s', async ([compiler, flags, backends], context) => {
    needs(context, ...CMAKE_NEEDS, compiler);
    const printed = await configure(NATIVE, scratchFolder(context), [
      `-DCMAKE_C_COMPILER=${compiler}`,
      `-DCMAKE_C_FLAGS=${flags}`,
      '-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY',
    ]);
    context.expect(backendsIn(printed)).toBe(backends);
  });

  test('of clang 14 for RISC-V build, and pass the self-test', async (context) => {
    needs(context, ...CMAKE_NEEDS, 'clang-14', 'riscv64-linux-gnu-gcc', 'qemu-riscv64');
    const folder = await cmakeBuild('clang-14', crossOptions('--target=riscv64-linux-gnu'))();
    const printed = await output([
      ...riscvEmulator(RV64GC),
      join(folder, 'falcon_simd_selftest'),
      'library',
    ]);
    expect(partsThatPassed(printed)).toEqual(['library']);
  });

  test('give way to a list, whose names are checked', async (context) => {
    needs(context, ...CMAKE_NEEDS, 'cc');
    await expect(
      configure(NATIVE, scratchFolder(context), ['-DFSIMD_BACKENDS=sse2;sse9']),
    ).rejects.toThrow('no backend named sse9');
  });
});

// QEMU has no RVV 0.7.1. A type with a reserved bit gets from 1.0 what ours gets from the draft.
test('a processor that has V but refuses the vector type of RVV 1.0 gets rv64', async (context) => {
  needs(context, 'clang-19', 'ld.lld-19', 'riscv64-linux-gnu-gcc', 'qemu-riscv64');
  const [build, emulator] = [riscvBuild(RV64GC, 'rvv', 'rv64'), riscvEmulator(RV64GC, 128)];
  const native = await variantOfNative({
    'dispatch/features_riscv.h': ['POLICIES = 0xc0', 'POLICIES = 0x1c0'],
  });
  expect(await backendThatSigns(build, emulator)).toBe('rvv');
  expect(await backendThatSigns({ ...build, native }, emulator)).toBe('rv64');
});

test.for([
  ['is set for a call with secrets, and put back', '1', '010 111 '],
  ['is left alone where the system does not report it', '0', '000 111 '],
])('PSTATE.DIT %s', async ([, reported, states], context) => {
  needs(context, 'clang-19', 'ld.lld-19', 'aarch64-linux-gnu-gcc', 'qemu-aarch64');
  const program = await compile({
    ...aarch64Build(['neon_sha3', 'neon']),
    sources: ['test/c-library/timing_mode.c'],
    libraries: ['-Wl,--wrap=getauxval,--wrap=fsimd_wipe_stack'],
  });
  expect(await output([...processors.neon_sha3, program, reported])).toBe(states);
});

// There is no macOS here, so these are compiled and linked, and not run.
test.for([
  ['arm64', { arm64: ['neon', 'neon_sha3'] }],
  ['x86_64;arm64', { x86_64: ['avx2', 'avx512', 'sse2'], arm64: ['neon', 'neon_sha3'] }],
])(
  'CMAKE_OSX_ARCHITECTURES=%s gives each half its own backends',
  async ([list, halves], context) => {
    needs(
      context,
      ...CMAKE_NEEDS,
      'clang-19',
      'ld64.lld-19',
      'llvm-lipo-19',
      'llvm-nm-19',
      'llvm-install-name-tool-19',
    );
    const [tools, folder] = [scratchFolder(context), scratchFolder(context)];
    symlinkSync(which('llvm-lipo-19'), join(tools, 'lipo'));
    const env = { PATH: tools + delimiter + process.env.PATH };
    await configure(
      NATIVE,
      folder,
      [
        '-DCMAKE_SYSTEM_NAME=Darwin',
        `-DCMAKE_OSX_ARCHITECTURES=${list}`,
        `-DCMAKE_OSX_SYSROOT=${tools}`,
        '-DCMAKE_C_COMPILER=clang-19',
        '-DCMAKE_C_FLAGS=--target=x86_64-apple-macos11 -ffreestanding -Werror',
        '-DCMAKE_SHARED_LINKER_FLAGS=-fuse-ld=lld -nostdlib -Wl,-undefined,dynamic_lookup',
        '-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY',
        `-DCMAKE_INSTALL_NAME_TOOL=${which('llvm-install-name-tool-19')}`,
        `-DFSIMD_VERIFY_ONLY=${!atLength}`,
      ],
      env,
    );
    await buildTargets(folder, ['falcon_simd_shared'], env);
    for (const [half, backends] of Object.entries(halves)) {
      const symbols = await output([
        'llvm-nm-19',
        `--arch=${half}`,
        join(folder, 'libfalcon_simd.dylib'),
      ]);
      expect(symbols.match(/(?<= _fsimd_)\w+(?=_entry_verify$)/gm).sort()).toEqual(backends);
      expect(symbols.match(/ U _fsimd.*/g)).toBeNull();
    }
  },
);
