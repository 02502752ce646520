// WebAssembly in Node and the native library, beside their peers.
import { createHash } from 'node:crypto';
import { falcon512, falcon1024, useEngine } from 'falcon-simd';
import { falcon512buff, falcon1024buff } from 'falcon-simd/buff';
import integer from 'falcon-simd/engines/integer';
import js from 'falcon-simd/engines/js';
import scalar from 'falcon-simd/engines/scalar';
import simd128 from 'falcon-simd/engines/simd128';
import { fndsa512, fndsa1024 } from 'falcon-simd/fn-dsa-2026-07';
import { type Conversation, converse } from '../tools/process.ts';
import { drawChart } from './chart.ts';
import { type Goal, type Results, ratiosTable, timesTable, WASM_GOALS } from './comparison.ts';
import { DEGREES, type Degree, MESSAGE, ourTimers, peerTimers, type Timers } from './contenders.ts';
import { interleave, timed } from './measure.ts';
import { buildOurs, onOneCore, ourTimer, peerTimer, startPeers } from './programs.ts';
import type { Table } from './report.ts';

const GOALS: Goal[] = [
  ...WASM_GOALS,
  ['sign-prepared: simd128', 'sign: PQClean AVX2', 1.75],
  ['hash 1 MB: simd128', 'hash 1 MB: Node SHAKE256', 0.7],
  ['sign-prepared: AVX2', 'sign: PQClean AVX2', 4],
  ['sign: AVX2', 'sign: PQClean AVX2', 2],
  ['verify: AVX2', 'verify: fn-dsa 0.4', 1.5],
  ['verify-prepared: AVX2', 'verify-prepared: fn-dsa 0.4', 1.5],
  ['keygen: AVX2', 'keygen: PQClean AVX2', 2],
  ['keygen: AVX2', 'keygen: fn-dsa 0.4', 1],
  ['hash 1 MB: AVX2', 'hash 1 MB: Node SHAKE256', 1],
  ['sign-prepared: integer', 'sign: liboqs-js', 3],
  ['sign-prepared: scalar', 'sign: noble'],
  ['sign-prepared: js', 'sign: noble'],
  ['sign-prepared: AVX2 BUFF', 'sign-prepared: fn-dsa 0.4', 3],
  ['sign-prepared: AVX2 draft', 'sign-prepared: fn-dsa 0.4', 3],
];

function nativeTimers(ours: Conversation, peers: Conversation, degree: Degree): Timers {
  const timers: Timers = {};
  for (const job of ['keygen', 'sign', 'sign-prepared', 'verify', 'verify-prepared'] as const) {
    const own = job === 'sign' || job === 'sign-prepared' ? (`${job}-2` as const) : job;
    timers[`${job}: AVX2`] = ourTimer(ours, own, degree);
    timers[`${job}: fn-dsa 0.4`] = peerTimer(peers, 'fn-dsa-0.4', job, degree);
    if (!job.endsWith('prepared'))
      timers[`${job}: PQClean AVX2`] = peerTimer(peers, 'pqclean', job, degree);
  }
  timers['sign-prepared: AVX2 BUFF'] = ourTimer(ours, 'sign-prepared', degree, 1);
  timers['sign-prepared: AVX2 draft'] = ourTimer(ours, 'sign-prepared', degree, 2);
  return timers;
}

/** Signers keep their engine, so these need no switching while they are timed. */
function otherSigners(degree: Degree): Timers {
  const small = degree === 512;
  const framed = {
    BUFF: small ? falcon512buff : falcon1024buff,
    draft: small ? fndsa512 : fndsa1024,
  };
  const plain = small ? falcon512 : falcon1024;
  const { secretKey } = plain.keygen();
  const signers = Object.entries(framed).map(
    ([name, scheme]) => [`simd128 ${name}`, scheme.signer(scheme.keygen().secretKey)] as const,
  );
  const engines = [scalar, integer, js].map(
    (engine) => [useEngine(engine), plain.signer(secretKey)] as const,
  );
  useEngine(simd128);
  return Object.fromEntries(
    [...signers, ...engines].map(([name, signer]) => [
      `sign-prepared: ${name}`,
      timed(() => signer.sign(MESSAGE)),
    ]),
  );
}

/** Jobs that have no degree. */
function yardsticks(ours: Conversation): Timers {
  const megabyte = new Uint8Array(1e6).fill(1);
  const { publicKey, secretKey } = falcon512.keygen();
  const signature = falcon512.sign(megabyte, secretKey);
  return {
    'hash 1 MB: simd128': timed(() => falcon512.verify(signature, megabyte, publicKey)),
    'hash 1 MB: Node SHAKE256': timed(() => createHash('shake256').update(megabyte).digest()),
    'hash 1 MB: AVX2': ourTimer(ours, 'hash', 512),
  };
}

/** Each job's contenders take their turns together. `only` keeps the jobs that start with a word. */
async function byJob(timers: Timers, only: string[]): Promise<Results> {
  const results: Results = {};
  for (const job of ['sign', 'verify', 'keygen', 'hash'].filter(
    (name) => only.length === 0 || only.includes(name),
  )) {
    const group = Object.fromEntries(
      Object.entries(timers).filter(([name]) => name.startsWith(job)),
    );
    Object.assign(
      results,
      await (job === 'keygen' ? interleave(group, 81, 40_000) : interleave(group, 61, 8000)),
    );
  }
  return results;
}

export async function speed(only: string[], chartPath?: string): Promise<Table[]> {
  const [ours, peers] = [converse([await buildOurs()]), await startPeers()];
  const byDegree: Results[] = [];
  for (const degree of DEGREES) {
    const timers = {
      ...ourTimers(degree, 'simd128'),
      ...(await peerTimers(degree)),
      ...nativeTimers(ours, peers, degree),
      ...otherSigners(degree),
    };
    if (degree === 512) Object.assign(timers, yardsticks(ours));
    byDegree.push(await onOneCore([ours, peers], () => byJob(timers, only)));
  }
  ours.end();
  peers.end();
  if (chartPath) drawChart(chartPath, byDegree[0]);
  const title = `Node ${process.versions.node} and native`;
  return [
    ratiosTable(
      title,
      byDegree,
      GOALS.filter(([name]) => name in byDegree[0]),
    ),
    timesTable(title, byDegree),
  ];
}
