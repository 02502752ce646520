// Turns samples, named "job: contender", into tables of times and of ratios.
import { mean, median, type Samples, speedup, spread } from './measure.ts';
import type { Table } from './report.ts';

export type Results = Record<string, Samples>;

/** Ours, the peer, and the ratio that we aim for. */
export type Goal = [ours: string, peer: string, target?: number];

/** A key's time varies widely, so key generation goes by its mean. */
const byMean = (name: string): boolean => name.startsWith('keygen');
export const typical = (name: string, samples: Samples): number =>
  (byMean(name) ? mean : median)(samples);

export function timesTable(title: string, byDegree: Results[]): Table {
  const names = Object.keys(byDegree[0]).sort();
  return {
    title: `${title}: microseconds`,
    columns: ['Job and contender', 'Falcon-512', 'Spread', 'Falcon-1024', 'Spread'],
    rows: names.map((name) => [
      name,
      ...byDegree.flatMap((results) =>
        name in results ? [typical(name, results[name]), spread(results[name])] : ['', ''],
      ),
    ]),
  };
}

export function ratiosTable(title: string, byDegree: Results[], goals: Goal[]): Table {
  const ratio = (results: Results, ours: string, peer: string): number | string => {
    if (!(ours in results)) return '';
    return byMean(ours)
      ? mean(results[peer]) / mean(results[ours])
      : speedup(results[ours], results[peer]);
  };
  return {
    title: `${title}: our rate over the peer's`,
    columns: ['Ours', 'Peer', 'Falcon-512', 'Falcon-1024', 'Target'],
    rows: goals.map(([ours, peer, target]) => [
      ours,
      peer,
      ...byDegree.map((results) => ratio(results, ours, peer)),
      target ?? '',
    ]),
  };
}

export const WASM_GOALS: Goal[] = [
  ['sign-prepared: simd128', 'sign: noble', 20],
  ['sign: simd128', 'sign: noble', 12],
  ['verify: simd128', 'verify: liboqs-js', 4],
  ['verify-prepared: simd128', 'verify: liboqs-js', 5],
  ['keygen: simd128', 'keygen: liboqs-js', 3],
];
