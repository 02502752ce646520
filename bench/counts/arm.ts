import { hostedTarget } from '../../test/parity/target.ts';
import { aarch64Build, processors } from '../../test/parity/targets/arm.ts';
import { type Configuration, type Counter, qemuCounter } from './counter.ts';

const counter = (backends: string[], emulator: string[]): Counter =>
  qemuCounter(hostedTarget({ name: backends[0], build: aarch64Build(backends), emulator }));

export const armConfigurations: Configuration[] = [
  {
    name: 'NEON',
    ours: counter(['neon_sha3', 'neon'], processors.neon),
    portable: counter(['portable'], processors.neon),
    paper: { baseSampler: 35, signingGain: [1.17, 1.14] },
  },
];
