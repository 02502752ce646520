// Algorand's deterministic Falcon. The signatures and verdicts are those of Algorand's own code.
import assert from 'node:assert/strict';
import {
  concat,
  doubles,
  hex,
  hexFloat,
  range,
  seeded,
  seededUnits,
  sha256,
  u32,
  u64s,
} from '../../support/bytes.ts';
import { leafOf } from '../../support/sampler-model.ts';
import {
  integerExp,
  integerProbability,
  SequentialSampler,
} from '../../support/sequential-model.ts';
import { casesOf, vectors } from '../../support/vectors.ts';
import { algorandScheme, splitKeys } from '../protocol.ts';
import { request } from './check.ts';
import { WITH_SAMPLER_2 } from './signing.ts';

const ERROR_SCHEME = 3;

const keygenCase = (seed, hashes = {}) =>
  request(seed.slice(0, 16), 'keygen', [algorandScheme(), hex(seed)], (reply) => {
    for (const [name, key] of Object.entries(splitKeys(reply)))
      if (hashes[`${name}Sha256`]) assert.equal(sha256(key), hashes[`${name}Sha256`]);
  });

/** Every case of the vectors. Signing needs the keys, so this asks the oracle for them. */
export async function algorandVectors(oracle) {
  const all = casesOf('algorand-det1024');
  const bySeed = new Map(all.filter(({ seed }) => seed).map((one) => [one.seed, one]));
  const keygens = [...bySeed].map(([seed, one]) => keygenCase(seed, one));
  const made = (await oracle.execute(keygens)).map(splitKeys);
  const keysOf = ({ seed }) => made[[...bySeed.keys()].indexOf(seed)];
  const signing = (one, i) => [
    request(
      one.id,
      'algorand_sign',
      [keysOf(one).secretKey, hex(one.message), [0, 7][i % 2]],
      (reply) =>
        assert.deepEqual(
          [reply[0], sha256(reply.subarray(1))],
          [0, one.signatureSha256 ?? sha256(hex(one.signature))],
        ),
    ),
    ...(one.ctSignature
      ? [request(one.id, 'algorand_to_ct', [hex(one.signature)], concat([0], hex(one.ctSignature)))]
      : []),
  ];
  const verifying = (one) =>
    request(
      one.id,
      'verify',
      [
        algorandScheme(one.format),
        one.seed ? keysOf(one).publicKey : hex(one.publicKey),
        hex(one.message),
        hex(one.signature),
      ],
      Uint8Array.of(one.valid ? 0 : 1),
    );
  const withEntropy = [[], WITH_SAMPLER_2].map((options, i) =>
    request(
      `refuses entropy with sampler ${i + 1}`,
      'sign',
      [algorandScheme(), made[0].secretKey, seeded('', 9), seeded('', 48), ...options],
      Uint8Array.of(ERROR_SCHEME),
    ),
  );
  return {
    name: 'algorand',
    external: true,
    cases: [
      ...keygens,
      ...all.flatMap((one, i) => (one.kind === 'verify' ? verifying(one) : signing(one, i))),
      ...withEntropy,
    ],
  };
}

const LEAF = leafOf(1 / 1.5, 1024);

function samplesCase(name, seed, position, count, judge = (_) => {}) {
  const model = new SequentialSampler(seed, position);
  const leaves = seededUnits(name, count).map((unit) => [(unit - 0.5) * 100, ...LEAF]);
  const expected = concat(
    doubles(leaves.map((leaf) => model.sample(...leaf))),
    u32(model.position),
  );
  judge(model);
  return request(name, 'sequential_samples', [seed, position, doubles(leaves.flat())], expected);
}

const pair =
  (routine, model) =>
  ([x, gamma]) =>
    request(`${x}, ${gamma}`, routine, [doubles([x, gamma])], u64s([model(x, gamma)]));
const withGammas = (xs) => xs.flatMap((x) => [0.7132, 1 - 2 ** -53, 1].map((gamma) => [x, gamma]));
const BELOW_ZERO = [-(2 ** -70), -(2 ** -63), -(2 ** -55), -(2 ** -48)];

export const sequentialSampler = {
  name: 'sequential',
  external: true,
  cases: [
    ...vectors('samplerz').approxExp.map(({ x, gamma, integer }) =>
      request(
        x,
        'integer_exp',
        [doubles([x, gamma].map(hexFloat))],
        u64s([BigInt(`0x${integer}`)]),
      ),
    ),
    ...withGammas([
      0,
      Math.LN2,
      ...BELOW_ZERO,
      ...range(14).map((i) => 1.7 * 2 ** (-5 * i - 2)),
    ]).map(pair('integer_exp', integerExp)),
    ...withGammas([
      ...BELOW_ZERO,
      ...[1, 3, 31, 32, 33, 62, 63, 64, 89].flatMap((k) =>
        [-1, 0, 1].map((ulps) => k * Math.LN2 * (1 + ulps * 2 ** -52)),
      ),
    ]).map(pair('integer_probability', integerProbability)),
    ...range(14, 498).map((position) =>
      samplesCase(`from byte ${position}`, seeded(position, 56), position, 3, (model) =>
        assert.equal(model.wideDraws[0], position),
      ),
    ),
    samplesCase(
      'a block number that wraps',
      concat(seeded('wrap', 48), u64s([2n ** 64n - 11n])),
      0,
      600,
      (model) => assert.ok(model.ties > 0),
    ),
    request(
      'the cap ends a sampler that accepts nothing',
      'sequential_samples',
      [seeded('cap', 56), 0, doubles([0.5, LEAF[0], 2 ** -60])],
      new Uint8Array(),
    ),
  ],
};
