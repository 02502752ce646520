import { fft, ntt } from './arithmetic.ts';
import { codecs } from './codecs.ts';
import { hashToPoint, keccak } from './hashing.ts';
import { nist, order, referenceSampler, seeds, verdicts } from './known-answers.ts';
import { lowMemory } from './low-memory.ts';
import { acceptance, baseSampler, exponential, samplerZ, streams } from './sampler.ts';
import { chains, framed, retries, round3, tree } from './signing.ts';

export const subroutineChecks = [
  keccak,
  streams,
  baseSampler,
  exponential,
  acceptance,
  samplerZ,
  fft,
  ntt,
  hashToPoint,
  codecs,
];

export const allChecks = async (oracle, keys, long) => [
  ...subroutineChecks,
  tree(keys),
  order,
  referenceSampler,
  await nist(oracle),
  seeds,
  verdicts,
  round3(keys),
  framed(keys, 'buff-2025'),
  framed(keys, 'draft-2026'),
  lowMemory(keys),
  await retries(oracle),
  chains(keys, long ? 100_000 : 1000),
];
