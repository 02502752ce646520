// The jobs on which two releases are compared. It runs in Node and in browsers.
import type * as Main from 'falcon-simd';
import type * as Buff from 'falcon-simd/buff';
import type * as Draft from 'falcon-simd/fn-dsa-2026-07';
import type { Goal } from './comparison.ts';
import { type Timer, timed } from './measure.ts';

export type Release = typeof Main & typeof Buff & typeof Draft;

export const ENTRY_FILES = ['index.js', 'buff.js', 'fn-dsa-2026-07.js'];

/** Both releases get the same seed, so that making a key is the same work. */
export function releaseTimers(
  release: Release,
  degree: 512 | 1024,
  name: string,
): Record<string, Timer> {
  const [message, seed] = [new Uint8Array(59), new Uint8Array(48).fill(1)];
  const scheme = release[`falcon${degree}`];
  const { publicKey, secretKey } = scheme.keygen(seed);
  const [signer, verifier] = [scheme.signer(secretKey), scheme.verifier(publicKey)];
  const [buff, draft] = [release[`falcon${degree}buff`], release[`fndsa${degree}`]].map((other) =>
    other.signer(other.keygen(seed).secretKey),
  );
  const signature = signer.sign(message, { entropy: seed });
  const entropy = seed.slice();
  const counter = new Uint32Array(entropy.buffer);
  const jobs = {
    'sign-prepared': () => signer.sign(message),
    sign: () => scheme.sign(message, secretKey),
    'sign-prepared, sampler 1': () => counter[0]++ && signer.sign(message, { entropy }),
    'sign-prepared, BUFF': () => buff.sign(message),
    'sign-prepared, draft': () => draft.sign(message),
    'verify-prepared': () => verifier.verify(signature, message),
    verify: () => scheme.verify(signature, message, publicKey),
    'key of one seed': () => scheme.keygen(seed),
  };
  return Object.fromEntries(
    Object.entries(jobs).map(([job, run]) => [`${job}: ${name}`, timed(run)]),
  );
}

/** Pairs each job of `results` that ran "now" with the same job "before". */
export const releaseGoals = (results: object, targets: Record<string, number>): Goal[] =>
  Object.keys(results)
    .filter((name) => name.endsWith(': now'))
    .map((name) => [name, name.replace(/now$/, 'before'), targets[name.split(':')[0]] ?? 0.98]);
