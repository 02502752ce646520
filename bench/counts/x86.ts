import { withProbe } from '../../test/parity/target.ts';
import { bochsProbe, runInBochs, SKYLAKE_X } from '../../test/parity/targets/bochs.ts';
import { libraryFrom, qemuX86, SSE2_ONLY } from '../../test/parity/targets/x86.ts';
import type { Build } from '../../tools/compile.ts';
import { backendUnit } from '../../tools/sources.ts';
import { type Configuration, type Counter, parseCounts, qemuCounter } from './counter.ts';

const inQemu =
  (cpu: string) =>
  (build: Build): Counter =>
    qemuCounter({
      probe: withProbe({ ...build, linker: [...build.compiler, '-static'] }),
      emulator: qemuX86(cpu),
    });

/** With ERMS the C library fills memory by a string instruction, which counts once for each byte. */
export const onHaswell = inQemu('Haswell,-erms');

export const inBochs =
  (build: Build): Counter =>
  async (requests) =>
    parseCounts(
      (await runInBochs(bochsProbe(build, { counting: true }), SKYLAKE_X, requests)).printed,
    );

function counters(
  backend: string,
  counterOf: (build: Build) => Counter,
): Pick<Configuration, 'ours' | 'portable'> {
  const ours = libraryFrom(backend);
  const instructionSets = backendUnit(backend).flags.filter((flag) => flag.startsWith('-m'));
  return {
    ours: counterOf(ours),
    portable: counterOf({
      compiler: [...ours.compiler, ...instructionSets],
      backends: ['portable'],
    }),
  };
}

export const x86Configurations: Configuration[] = [
  {
    name: 'SSE2',
    ...counters('sse2', inQemu(SSE2_ONLY)),
    paper: { baseSampler: 50, signingGain: [1.13, 1.15] },
  },
  {
    name: 'AVX2',
    ...counters('avx2', onHaswell),
    paper: { baseSampler: 30, signingGain: [1.23, 1.23] },
  },
  {
    name: 'AVX-512F',
    ...counters('avx512', inBochs),
    paper: { baseSampler: 15, signingGain: [1.36, 1.29] },
  },
];
