import { hostedTarget } from '../target.ts';

export const aarch64Clang = ['clang-19', '--target=aarch64-linux-gnu', '-O2'];

export const aarch64Build = (backends) => ({
  compiler: aarch64Clang,
  linker: [...aarch64Clang, '-static', '-fuse-ld=lld'],
  backends,
});

/** Cortex-A72 has no SHA3 instructions and traps on them, so its rows also test the dispatcher. */
export const processors = {
  neon: ['qemu-aarch64', '-cpu', 'cortex-a72'],
  neon_sha3: ['qemu-aarch64', '-cpu', 'max'],
};

const backends = ['neon_sha3', 'neon'];
const byClang = aarch64Build(backends);
const byGcc = { compiler: ['aarch64-linux-gnu-gcc', '-O2', '-static'], backends };

const row = (name, build, backend, share) =>
  hostedTarget({ name, build, backend, emulator: processors[backend], share });

export const armTargets = [
  row('neon', byClang, 'neon', 0.05),
  row('neon-sha3', byClang, 'neon_sha3', 0.05),
  row('neon-gcc', byGcc, 'neon', 0.02),
  row('neon-sha3-gcc', byGcc, 'neon_sha3', 0.02),
];
