// The Cortex-M4 backend under QEMU. docs/embedded.md gives the method.
import {
  codeSize,
  headlineFigures,
  measureCalls,
  measuredBuild,
  VERIFYING,
} from '../test/embedded/measure.ts';
import type { Table } from './report.ts';

const PROGRAMS: Record<string, string[]> = {
  Verification: VERIFYING,
  'Low-memory signing': ['sign_low_memory'],
  'Key generation': ['keygen'],
  'All three': [...VERIFYING, 'sign_low_memory', 'keygen'],
};

export async function embeddedCounts(): Promise<Table[]> {
  const builds = [measuredBuild(512), measuredBuild(1024)];
  const calls = await Promise.all(builds.map(measureCalls));
  const figures = await headlineFigures(builds[0], calls[0]);
  const sizes = Object.entries(PROGRAMS).map(async ([name, functions]) => [
    name,
    ...(await Promise.all(builds.map((build) => codeSize(build, functions)))),
  ]);
  return [
    {
      title: 'Cortex-M4, Falcon-512: bytes and instructions (the paper counts cycles)',
      columns: ['Figure', 'Ours', 'Target', 'Met', 'Paper'],
      rows: figures.map(({ name, value, target, paper }) => [
        name,
        value,
        target,
        value <= target ? 'yes' : 'NO',
        paper,
      ]),
    },
    ...[512, 1024].map((degree, i) => ({
      title: `Cortex-M4, Falcon-${degree}: each call`,
      columns: ['Call', 'Runs', 'Instructions', 'Objects, bytes', 'Stack, bytes'],
      rows: Object.entries(calls[i]).map(([name, call]) => [
        name,
        call.runs,
        call.instructions,
        call.objects,
        call.stack,
      ]),
    })),
    {
      title: 'Cortex-M4: code and tables, in bytes',
      columns: ['Program', 'Falcon-512 only', 'Both degrees'],
      rows: await Promise.all(sizes),
    },
  ];
}
