// The `sign` profile: a peer's signatures verify, and show nothing of the secret basis.
import { randomBytes } from 'node:crypto';
import { selection } from '../core/engine/selection.js';
import type { Suite } from '../core/scheme/suite.js';
import { verifyingScheme } from '../core/scheme/verifying.js';
import { keysOf, unsupported } from './cases.js';
import { directionsOf } from './directions.js';
import type { Peer } from './peer.js';
import type { Result } from './results.js';

type Finding = Omit<Result, 'group'>;

/** In standard deviations. A sound signer passes it in about one run of 100,000. */
const LIMIT = 6;
export const LEAST_SIGNATURES = 100;
const SEED = '5a'.repeat(48);

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** Wilson and Hilferty: a chi-squared value as a standard normal one. */
const asNormal = (squares: number, freedom: number): number =>
  (Math.cbrt(squares / freedom) - 1 + 2 / (9 * freedom)) / Math.sqrt(2 / (9 * freedom));

/** The greatest single score finds a lean in one direction, and the sum of squares a small one in many. */
const worstOf = (scores: number[]): number =>
  Math.max(
    ...scores.map(Math.abs),
    asNormal(sum(scores.map((score) => score * score)), scores.length),
  );

function leanFindings(sums: number[], squares: number[], count: number): Finding[] {
  const scores: [string, string, number][] = [
    [
      'mean',
      'the mean along each direction of the secret basis must be 0',
      worstOf(sums.map((total) => total / Math.sqrt(count))),
    ],
    [
      'variance',
      'the variance along each direction of the secret basis must be sigma^2',
      worstOf(squares.map((total) => asNormal(total, count))),
    ],
    [
      'length',
      'the mean squared length must be 2 n sigma^2',
      Math.abs(asNormal(sum(squares), count * squares.length)),
    ],
  ];
  return scores.map(([name, rule, score]) =>
    score < LIMIT
      ? { name, status: 'passed' }
      : {
          name,
          status: 'failed',
          detail: `${rule}, but ${count} signatures lean by ${score.toFixed(1)} deviations`,
        },
  );
}

const notRun = (detail: string, ...names: string[]): Finding[] =>
  names.map((name) => ({ name, status: 'not run', detail }));

/** For a round-3 suite. The key is a public test key, and the messages are fresh. */
export async function signingFindings(peer: Peer, suite: Suite, count: number): Promise<Finding[]> {
  const statistics = ['mean', 'variance', 'length'];
  if (!peer.supports('sign', suite.name))
    return notRun(unsupported('sign'), 'valid', ...statistics);
  const { publicKey, secretKey } = keysOf(suite.name, SEED);
  const [verifier, coordinatesOf] = [
    verifyingScheme(suite, selection).verifier(publicKey),
    directionsOf(publicKey, secretKey),
  ];
  const [sums, squares] = [0, 1].map((): number[] => new Array(2 * suite.degree).fill(0));
  const broken = (detail: string): Finding[] => [
    { name: 'valid', status: 'failed', detail },
    ...notRun('a signature was wrong', ...statistics),
  ];
  // The empty message is signed twice, and only its first signature is counted.
  let first = Buffer.alloc(0);
  for (let i = 0; i <= count; i++) {
    const message = randomBytes(i < 2 ? 0 : 16 + (i % 300));
    const {
      word,
      fields: [signature = new Uint8Array()],
    } = await peer.ask('sign', suite.name, [secretKey, message]);
    if (word === 'skip') return notRun('the adapter skipped it', 'valid', ...statistics);
    if (!verifier.verify(signature, message))
      return broken(`a signature must verify in its scheme's format, and number ${i + 1} does not`);
    if (i === 0) first = Buffer.from(signature);
    if (
      i === 1 &&
      first.subarray(1, 41).equals(signature.subarray(1, 41)) &&
      !first.equals(signature)
    )
      return broken('two different signatures on one message must not share a nonce');
    if (i === 1) continue;
    for (const [direction, coordinate] of coordinatesOf(signature, message).entries()) {
      sums[direction] += coordinate;
      squares[direction] += coordinate * coordinate;
    }
  }
  return [{ name: 'valid', status: 'passed' }, ...leanFindings(sums, squares, count)];
}
