// Keys and signatures with the shipped sampler.
import assert from 'node:assert/strict';
import { range, seeded } from '../../support/bytes.ts';
import { RETRIES } from '../../support/retries.ts';
import { masterOf, nonceOf } from '../../support/sampler-model.ts';
import { EXTERNAL_MU, PREHASHES, SAMPLER_2, schemeBytes, splitKeys } from '../protocol.ts';
import { request } from './check.ts';

const KINDS = ['compressed', 'padded', 'ct', 'buff-2025', 'draft-2026'];

const keygenCase = (degree, kind) =>
  request(`${degree} ${kind}`, 'keygen', [schemeBytes(degree, kind), seeded(`key ${degree}`, 48)]);

/** One key pair for each scheme. */
export async function parityKeys(oracle) {
  const schemes = [512, 1024].flatMap((degree) =>
    KINDS.map((kind) => ({ degree, kind, scheme: schemeBytes(degree, kind) })),
  );
  const replies = await oracle.execute(schemes.map(({ degree, kind }) => keygenCase(degree, kind)));
  return schemes.map((scheme, i) => ({ ...scheme, ...splitKeys(replies[i]) }));
}

export function signCase(
  { degree, kind, scheme, secretKey },
  label,
  message = seeded(label, 59),
  options = [],
) {
  const entropy = seeded(`entropy ${label}`, 32);
  return request(
    `${degree} ${kind} ${label}`,
    'sign',
    [scheme, secretKey, message, entropy, ...options],
    (reply) => {
      const nonces = range(kind === 'draft-2026' ? 3 : 1).map((index) =>
        nonceOf(masterOf(scheme, secretKey, entropy, options[2] & SAMPLER_2 ? 2 : 1), index),
      );
      assert.equal(reply[0], 0);
      assert.ok(
        nonces.some((nonce) => Buffer.from(nonce).equals(reply.subarray(2, 42))),
        'the nonce is not the one defined',
      );
    },
  );
}

const ofKind = (keys, ...kinds) => keys.filter(({ kind }) => kinds.includes(kind));

export const tree = (keys) => ({
  name: 'tree',
  cases: ofKind(keys, 'compressed').map(({ degree, scheme, secretKey }) =>
    request(`${degree}`, 'tree', [scheme, secretKey]),
  ),
});

export const round3 = (keys) => ({
  name: 'round-3',
  cases: [
    ...[512, 1024].map((degree) => keygenCase(degree, 'compressed')),
    ...ofKind(keys, 'compressed', 'padded', 'ct').flatMap((key) => [
      ...[0, 59, 700].map((length) => signCase(key, `${length} bytes`, seeded('message', length))),
      request(`${key.degree} ${key.kind}`, 'seal', [
        key.scheme,
        key.secretKey,
        seeded('sealed', 30),
        seeded('entropy', 48),
      ]),
    ]),
  ],
});

export const WITH_SAMPLER_2 = [new Uint8Array(), 0, SAMPLER_2];
const ERROR_OPTION = 13;

export const round3WithSampler2 = (keys) => ({
  name: 'round-3-2',
  cases: [
    ...ofKind(keys, 'compressed', 'padded', 'ct').flatMap((key) => [
      ...[0, 700].map((length) =>
        signCase(key, `${length} bytes`, seeded('message', length), WITH_SAMPLER_2),
      ),
      request(`${key.degree} ${key.kind}`, 'seal', [
        key.scheme,
        key.secretKey,
        seeded('sealed', 30),
        seeded('entropy', 48),
        SAMPLER_2,
      ]),
    ]),
    ...ofKind(keys, 'buff-2025', 'draft-2026').map((key) => ({
      ...signCase(key, 'has no sampler 2', undefined, WITH_SAMPLER_2),
      expected: Uint8Array.of(ERROR_OPTION),
    })),
  ],
});

export const framed = (keys, kind) => ({
  name: kind,
  cases: [
    keygenCase(512, kind),
    ...ofKind(keys, kind).flatMap((key) => [
      signCase(key, 'plain'),
      signCase(key, 'context', seeded('message', 300), [seeded('context', 255)]),
      signCase(key, 'prehashed', seeded('digest', 48), [
        seeded('context', 3),
        PREHASHES['SHA-384'],
      ]),
      ...(kind === 'draft-2026'
        ? [signCase(key, 'external mu', seeded('mu', 64), [new Uint8Array(), 0, EXTERNAL_MU])]
        : []),
    ]),
  ],
});

export async function retries(oracle) {
  const schemes = RETRIES.map(({ degree, format }) => schemeBytes(degree, format));
  const keys = await oracle.execute(
    RETRIES.map(({ seed }, i) => request('', 'keygen', [schemes[i], seed])),
  );
  return {
    name: 'retries',
    cases: RETRIES.map(({ degree, format, why, message, entropy }, i) =>
      request(
        `${degree} ${format}: ${why}`,
        'sign',
        [schemes[i], splitKeys(keys[i]).secretKey, message, entropy],
        (reply) => assert.equal(reply[0], 0),
      ),
    ),
  };
}

/** Chains of signatures, `count` in all. Each signs the one before, so the last stands for all. */
export const chains = (keys, count) => ({
  name: 'chains',
  heavy: true,
  external: count !== 1000,
  cases: keys.map(({ degree, kind, scheme, secretKey }) =>
    request(`${degree} ${kind}`, 'sign_chain', [scheme, secretKey, count / keys.length]),
  ),
});

export const chainsWithSampler2 = (keys, count) => ({
  name: 'chains-2',
  heavy: true,
  external: count !== 600,
  cases: ofKind(keys, 'compressed', 'padded', 'ct').map(({ degree, kind, scheme, secretKey }) =>
    request(`${degree} ${kind}`, 'sign_chain', [
      scheme,
      secretKey,
      Math.ceil(count / 6),
      SAMPLER_2,
    ]),
  ),
});
