// What users really build. Our own tool compiles only the probe, and links it to their library.
import {
  byCMake,
  CMAKE_NEEDS,
  fileIn,
  fromSingleFile,
  MINGW,
  singleFileObject,
  WINE,
} from '../../c-library/builds.ts';
import { hostedTarget } from '../target.ts';
import { aarch64Build, processors } from './arm.ts';
import { RV64GC, riscvBuild, riscvEmulator } from './riscv.ts';
import { hostBackend, libraryFrom } from './x86.ts';

const LIBRARY = 'libfalcon_simd.a';

const cmakeTargets = [
  {
    name: 'cmake-x86',
    backend: hostBackend,
    build: { ...libraryFrom('avx512'), prebuilt: fileIn(byCMake.x86, LIBRARY) },
    tools: [...CMAKE_NEEDS, 'gcc'],
  },
  {
    name: 'cmake-aarch64',
    build: { ...aarch64Build(['neon_sha3', 'neon']), prebuilt: fileIn(byCMake.aarch64, LIBRARY) },
    emulator: processors.neon_sha3,
    share: 0.01,
    tools: [...CMAKE_NEEDS, 'aarch64-linux-gnu-gcc'],
  },
  {
    name: 'cmake-riscv',
    build: { ...riscvBuild(RV64GC, 'rvv', 'rv64'), prebuilt: fileIn(byCMake.riscv, LIBRARY) },
    emulator: riscvEmulator(RV64GC, 128),
    share: 0.005,
    tools: [...CMAKE_NEEDS, 'riscv64-linux-gnu-gcc'],
  },
  {
    name: 'windows',
    backend: hostBackend,
    build: {
      compiler: [MINGW, '-O2', '-Wa,-muse-unaligned-vector-move'],
      backends: ['avx512', 'avx2', 'sse2'],
      prebuilt: fileIn(byCMake.windows, 'library', LIBRARY),
      output: 'program.exe',
    },
    emulator: WINE,
    share: 0.2,
    tools: [...CMAKE_NEEDS, 'wine'],
  },
];

/** Like most 32-bit RISC-V cores, it has no floating point. */
const RV32 = [
  'clang-19',
  '--target=riscv32-linux-gnu',
  '-march=rv32imac',
  '-mabi=ilp32',
  '-O2',
  '-ffreestanding',
];

const singleFileTargets = [
  {
    name: 'single-file-no-flags',
    build: { ...libraryFrom('sse2'), prebuilt: fromSingleFile.plain },
    share: 0.02,
    tools: ['gcc'],
  },
  {
    name: 'single-file-native',
    build: {
      ...libraryFrom(hostBackend),
      backends: [hostBackend],
      prebuilt: fromSingleFile.native,
    },
  },
  {
    name: 'musl',
    build: {
      compiler: ['musl-gcc', '-O2', '-static'],
      backends: ['sse2'],
      prebuilt: fromSingleFile.musl,
    },
    share: 0.2,
  },
  {
    name: 'rv32',
    build: {
      compiler: RV32,
      linker: [...RV32, '-static', '-nostdlib', '-fuse-ld=lld', '-Wl,--entry=probe_start'],
      backends: ['integer'],
      prebuilt: singleFileObject(...RV32),
    },
    platform: ['test/parity/probe/riscv32_linux.c', 'examples/firmware/board/memory.c'],
    emulator: ['qemu-riscv32', '-cpu', 'sifive-e31'],
    share: 0.01,
  },
];

export const userTargets = [...cmakeTargets, ...singleFileTargets].map(hostedTarget);
