import { fft, ntt } from './arithmetic.ts';
import { codecs } from './codecs.ts';
import { hashToPoint, keccak } from './hashing.ts';
import { nist, order, referenceSampler, seeds, verdicts } from './known-answers.ts';
import { lowMemory } from './low-memory.ts';
import {
  acceptance,
  baseSampler,
  chacha,
  exponential,
  samplerZ,
  screen,
  slicedSampler,
  streams,
} from './sampler.ts';
import {
  chains,
  chainsWithSampler2,
  framed,
  retries,
  round3,
  round3WithSampler2,
  tree,
} from './signing.ts';

export const subroutineChecks = [
  keccak,
  chacha,
  ...streams,
  baseSampler,
  slicedSampler,
  exponential,
  ...acceptance,
  screen,
  ...samplerZ,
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
  round3WithSampler2(keys),
  framed(keys, 'buff-2025'),
  framed(keys, 'draft-2026'),
  lowMemory(keys),
  await retries(oracle),
  chains(keys, long ? 100_000 : 1000),
  chainsWithSampler2(keys, long ? 100_000 : 600),
];
