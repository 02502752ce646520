// The native programs that the benchmark times: our C library, and the peers from Rust crates.
import { join } from 'node:path';
import { compile } from '../tools/compile.ts';
import { type Conversation, converse, root, run, which } from '../tools/process.ts';
import type { Timer } from './measure.ts';

/** In the order of native/jobs.h. */
export const JOBS = [
  'keygen',
  'sign',
  'sign-prepared',
  'verify',
  'verify-prepared',
  'sign-2',
  'sign-prepared-2',
  'verify-loop',
  'verify-many',
  'hash',
  'keccak',
  'keccak-x4',
  'base-sampler',
  'base-sampler-source',
] as const;
export type Job = (typeof JOBS)[number];

/** The compiler and optimisation of CMake's default build. */
export const buildOurs = (native?: string): Promise<string> =>
  compile({
    compiler: [process.env.CC ?? 'cc', '-O3'],
    libraries: ['-no-pie'],
    backends: ['avx2'],
    sources: ['bench/native/main.c'],
    backendSources: ['bench/native/jobs.c'],
    native,
  });

export const ourTimer =
  (program: Conversation, job: Job, degree: number, framing = 0): Timer =>
  async (count) =>
    Number(await program.ask(`${framing} ${degree} ${JOBS.indexOf(job)} ${count} 0`));

export async function startPeers(): Promise<Conversation> {
  const folder = join(root, 'build', 'cargo');
  await run(['cargo', 'build', '--release', '--quiet'], {
    cwd: join(root, 'bench', 'peers'),
    env: { CARGO_TARGET_DIR: folder },
  });
  return converse([join(folder, 'release', 'falcon-simd-peers')]);
}

export const peerTimer =
  (program: Conversation, peer: string, job: Job, degree: number): Timer =>
  async (count) =>
    Number(await program.ask(`${peer} ${degree} time ${job} ${count}`));

/** Cores of a shared host differ in speed from moment to moment, so processes that are compared take
 * their turns on one. Without taskset they run where the system puts them. */
export async function onOneCore<T>(
  programs: Conversation[],
  measure: () => Promise<T>,
): Promise<T> {
  if (!which('taskset')) return measure();
  const cores = (await run(['taskset', '-pc', String(process.pid)]))
    .toString()
    .split(': ')[1]
    .trim();
  const pin = (list: string): Promise<unknown> =>
    Promise.all(
      [process, ...programs].map(({ pid }) => run(['taskset', '-apc', list, String(pid)])),
    );
  await pin(String(Number.parseInt(cores, 10)));
  return measure().finally(() => pin(cores));
}
