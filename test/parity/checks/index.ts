import { algorandVectors, sequentialSampler } from './algorand.ts';
import { fft, ntt } from './arithmetic.ts';
import { batches } from './batches.ts';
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
  sequentialSampler,
  fft,
  ntt,
  hashToPoint,
  codecs,
];

export async function allChecks(oracle, keys, long) {
  const algorand = await algorandVectors(oracle);
  return [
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
    algorand,
    await batches(oracle, keys, algorand),
    lowMemory(keys),
    await retries(oracle),
    chains(keys, long ? 100_000 : 1000),
    chainsWithSampler2(keys, long ? 100_000 : 600),
  ];
}
