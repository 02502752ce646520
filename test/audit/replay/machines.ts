// The builds of each backend that Valgrind does not run.
import { readFileSync } from 'node:fs';
import { ARM_GCC, boardBuild, clangFor, emulate, M4_GCC, QEMU } from '../../embedded/board.ts';
import { aarch64Clang, processors } from '../../parity/targets/arm.ts';
import { RV64GC, RV64GCB, riscvBuild, riscvEmulator } from '../../parity/targets/riscv.ts';

const HOSTED = 'test/parity/probe/hosted.c';

/** A static program on standard input and output. */
function hosted(backend, compiler, emulator) {
  const linker = [...compiler, '-static', ...(compiler[0] === 'clang-19' ? ['-fuse-ld=lld'] : [])];
  return {
    build: { compiler, linker, backends: [backend], sources: [HOSTED] },
    command: (program, options = []) => [...emulator, ...options, program],
    needs: [compiler[0], ...emulator.slice(0, 1)],
  };
}

const aarch64 = (backend) => ({
  gcc: hosted(backend, ['aarch64-linux-gnu-gcc', '-O2'], processors[backend]),
  clang: hosted(backend, aarch64Clang, processors[backend]),
});

const rv64 = (march) => ({
  gcc: hosted('rv64', ['riscv64-linux-gnu-gcc', `-march=${march}`, '-O2'], riscvEmulator(march)),
  clang: hosted('rv64', riscvBuild(march).compiler, riscvEmulator(march)),
});

/** gcc 12 has no RVV intrinsics. */
const rvv = (march, vlen) => ({
  clang: hosted('rvv', riscvBuild(march).compiler, riscvEmulator(march, vlen)),
});

const board = (compiler) => ({
  build: boardBuild(compiler, 'cortex_m4', ['test/parity/probe/cortex-m4/semihosted.c']),
  command: (program, options = []) => [...emulate(program), ...options],
  needs: [compiler[0], ARM_GCC, QEMU],
});

/** By name and then by compiler: a build, the command that runs it, and the programs it needs. */
export const machines = {
  neon: aarch64('neon'),
  'neon-sha3': aarch64('neon_sha3'),
  rv64: rv64(RV64GC),
  'rv64-zbb': rv64(RV64GCB),
  'rvv-128': rvv(RV64GC, 128),
  'rvv-256-zbb': rvv(RV64GCB, 256),
  'rvv-1024': rvv(RV64GC, 1024),
  'cortex-m4': { gcc: board(M4_GCC), clang: board(clangFor('cortex-m4', 'hard')) },
  avx512: { gcc: hosted('avx512', ['gcc'], []), clang: hosted('avx512', ['clang-19'], []) },
};

export const hostHasAvx512 = () => /\bavx512f\b/.test(readFileSync('/proc/cpuinfo', 'utf8'));
