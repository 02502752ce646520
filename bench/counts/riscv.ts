import { withProbe } from '../../test/parity/target.ts';
import { RV64GC, RV64GCB, riscvBuild, riscvEmulator } from '../../test/parity/targets/riscv.ts';
import { type Configuration, type Counter, qemuCounter } from './counter.ts';

type Kernels = Omit<Configuration['paper'], 'signingGain'>;

const scalarKernels: Kernels = { baseSampler: 98, fft: [16937, 36245], inverseFft: [17522, 37474] };
const vectorKernels: Kernels = { baseSampler: 19, fft: [5008, 10793], inverseFft: [5235, 11060] };

/** The paper's processor has vectors of 256 bits. With V, the compiler vectorizes portable C too. */
function configuration(
  name: string,
  base: string,
  vector: boolean,
  signingGain: [number, number],
): Configuration {
  const march = vector ? base.replace('gc', 'gcv') : base;
  const counter = (backend: string): Counter =>
    qemuCounter({
      probe: withProbe(riscvBuild(march, backend)),
      emulator: riscvEmulator(base, vector ? 256 : 0),
    });
  return {
    name,
    ours: counter(vector ? 'rvv' : 'rv64'),
    portable: counter('portable'),
    paper: { ...(vector ? vectorKernels : scalarKernels), signingGain },
  };
}

export const riscvConfigurations: Configuration[] = [
  configuration('RV64GC', RV64GC, false, [1.37, 1.35]),
  configuration('RV64GCB', RV64GCB, false, [1.36, 1.35]),
  configuration('RV64GCV', RV64GC, true, [1.58, 1.59]),
  configuration('RV64GCVB', RV64GCB, true, [1.59, 1.58]),
];
