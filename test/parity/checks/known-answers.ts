// Answers that come from other implementations.
import assert from 'node:assert/strict';
import {
  asDoubles,
  concat,
  doubles,
  hex,
  hexFloat,
  range,
  sha256,
  toHex,
  u32,
  u64s,
} from '../../support/bytes.ts';
import { NIST_DIGESTS, nistEntry, nistRecords } from '../../support/nist.ts';
import { leafOf } from '../../support/sampler-model.ts';
import { casesOf, vectors } from '../../support/vectors.ts';
import {
  ANY_FORMAT,
  degreeOf,
  EXTERNAL_MU,
  PREHASHES,
  schemeBytes,
  splitKeys,
} from '../protocol.ts';
import { request } from './check.ts';

/** Signing needs the keys, so this asks the oracle for them. The judge then checks those too. */
export async function nist(oracle) {
  const inputs = nistRecords().flatMap((record) =>
    [512, 1024].map((degree) => ({ ...record, degree })),
  );
  const keygens = inputs.map(({ count, degree, keySeed }) =>
    request(`${degree} record ${count}`, 'keygen', [schemeBytes(degree), keySeed]),
  );
  const keys = (await oracle.execute(keygens)).map(splitKeys);
  const formats = ['compressed', 'padded'];
  const signs = ({ count, degree, message, nonce, signingSeed }, i) =>
    formats.map((format) =>
      request(`${degree} ${format} record ${count}`, 'reference_sign', [
        schemeBytes(degree, format),
        keys[i].secretKey,
        message,
        nonce,
        signingSeed,
      ]),
    );
  return {
    name: 'nist',
    heavy: true,
    cases: inputs.flatMap((input, i) => [keygens[i], ...signs(input, i)]),
    judge(replies) {
      const digests = {};
      for (const degree of [512, 1024]) {
        formats.forEach((format, padded) => {
          const entries = inputs.flatMap((input, i) => {
            const { publicKey, secretKey } = splitKeys(replies[3 * i]);
            return input.degree === degree
              ? nistEntry(
                  input,
                  publicKey,
                  secretKey,
                  replies[3 * i + 1 + padded].subarray(1),
                  padded,
                )
              : [];
          });
          digests[`falcon${degree} ${format}`] = sha256(entries.join('\n'));
        });
      }
      assert.deepEqual(digests, NIST_DIGESTS);
    },
  };
}

const signingArgs = (vector) => [
  schemeBytes(degreeOf(vector), vector.format),
  ...['secretKey', 'message', 'nonce', 'seed'].map((field) => hex(vector[field])),
];

function traceCases(trace) {
  const n = degreeOf(trace);
  const samples = range(n).flatMap((i) => {
    const [[re, lambda, first], [im, , second]] = trace.samples.slice(2 * i, 2 * i + 2);
    return [hexFloat(re), hexFloat(im), ...leafOf(hexFloat(lambda), n), first, second];
  });
  const tree = (reply) => {
    const values = asDoubles(reply);
    const slots = (start, wanted) =>
      assert.deepEqual(
        wanted.map((_, j) => [values[start + j], values[start + n / 2 + j]]),
        wanted.map((slot) => slot.map(hexFloat)),
      );
    slots(0, trace.fftf);
    slots(4 * n, trace.rootL);
    slots(5 * n + n / 4, trace.child1L);
  };
  return [
    request(`trace ${n}`, 'tree', [schemeBytes(n), hex(trace.secretKey)], tree),
    request(
      `trace ${n}`,
      'reference_sign',
      [...signingArgs(trace), 1],
      concat([0], doubles(samples), hex(trace.signature)),
    ),
  ];
}

const seededSigning = (vector) =>
  request(vector.id, 'reference_sign', signingArgs(vector), concat([0], hex(vector.signature)));

export const order = {
  name: 'order',
  external: true,
  cases: [
    ...['trace-512', 'trace-1024'].map(vectors).flatMap(traceCases),
    ...casesOf('sign-seeded').map(seededSigning),
  ],
};

export const referenceSampler = {
  name: 'reference',
  external: true,
  heavy: true,
  cases: [
    ...casesOf('signatures')
      .filter((vector) => vector.seed)
      .map(seededSigning),
    ...vectors('samplerz').approxExp.map(({ x, gamma, double }) =>
      request(
        x,
        'reference_exp',
        [doubles([x, gamma].map(hexFloat))],
        u64s([BigInt(`0x${double}`)]),
      ),
    ),
    ...casesOf('samplerz').map(({ n, mu, lam, bytes, z }) =>
      request(
        mu,
        'reference_sampler_z',
        [doubles([hexFloat(mu), ...leafOf(hexFloat(lam), n)]), hex(bytes)],
        concat(doubles([z]), u32(bytes.length / 2)),
      ),
    ),
  ],
};

export const seeds = {
  name: 'seeds',
  external: true,
  heavy: true,
  // Elsewhere the shipped module meets all the seeds; every target meets the rare ones.
  cases: casesOf('keygen-seeds', 'keygen-seed-lengths')
    .filter((vector) => vector.note || vector.seed.length !== 96)
    .map((vector) =>
      request(
        `${vector.scheme} ${vector.seed.slice(0, 16)} ${vector.note ?? ''}`,
        'keygen',
        [schemeBytes(degreeOf(vector)), hex(vector.seed)],
        (reply) =>
          assert.deepEqual(Object.values(splitKeys(reply)).map(sha256), [
            vector.publicKeySha256,
            vector.secretKeySha256,
          ]),
      ),
    ),
};

const verdict =
  (valid, payload = '') =>
  (reply) =>
    valid ? assert.equal(toHex(reply), `00${payload}`) : assert.notEqual(reply[0], 0);

export function verifyCases(vector) {
  const scheme = schemeBytes(degreeOf(vector), vector.format);
  const [publicKey, message, signature, context] = [
    'publicKey',
    'message',
    'signature',
    'context',
  ].map((field) => hex(vector[field] ?? ''));
  if (vector.format === 'attached')
    return request(
      vector.id,
      'open',
      [scheme, publicKey, signature],
      verdict(vector.valid, vector.message),
    );
  const verify = (name, mode, valid) =>
    request(
      name,
      'verify',
      [
        scheme,
        publicKey,
        message,
        signature,
        vector.externalMu ? new Uint8Array() : context,
        vector.externalMu ? 0 : (PREHASHES[vector.preHash] ?? 0),
        mode,
      ],
      verdict(valid),
    );
  const named = verify(vector.id, vector.externalMu ? EXTERNAL_MU : 0, vector.valid);
  return scheme[0] === 0
    ? [
        named,
        verify(`${vector.id}, any format`, ANY_FORMAT, vector.validIfDetected ?? vector.valid),
      ]
    : named;
}

export const verdicts = {
  name: 'verdicts',
  external: true,
  cases: [
    ...casesOf(
      'verify-edge',
      'verify-format',
      'verify-attached',
      'signatures',
      'buff-2025',
      'draft-2026',
      'fndsa-edge',
    ).flatMap(verifyCases),
    ...casesOf('secret-keys').map((vector) =>
      request(
        vector.id,
        'public_key',
        [schemeBytes(degreeOf(vector), vector.format), hex(vector.secretKey)],
        verdict(vector.valid, vector.publicKey),
      ),
    ),
  ],
};
