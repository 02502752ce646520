import { hostedTarget } from '../target.ts';

export const portableBuild = {
  compiler: ['clang-19', '-O2', '-DFSIMD_ASSERTIONS'],
  backends: ['portable'],
};

/** Every other target is compared with this one. */
export const oracle = hostedTarget({ name: 'portable', build: portableBuild });

export const portableTargets = [
  oracle,
  hostedTarget({
    name: 'portable-big-endian',
    build: { compiler: ['powerpc64-linux-gnu-gcc', '-O2', '-static'], backends: ['portable'] },
    emulator: ['qemu-ppc64'],
    share: 0.05,
  }),
];
