// Signing without a stored tree must give what the prepared signer gives, errors included.
import assert from 'node:assert/strict';
import { hex, seeded, toHex } from '../../support/bytes.ts';
import { masterOf, nonceOf } from '../../support/sampler-model.ts';
import { casesOf } from '../../support/vectors.ts';
import { ANY_FORMAT, degreeOf, EXTERNAL_MU, PREHASHES, schemeBytes } from '../protocol.ts';
import { request } from './check.ts';
import { signCase, WITH_SAMPLER_2 } from './signing.ts';

const NO_OPTIONS = [new Uint8Array(), 0, 0];
const [ERROR_SEED, ERROR_OPTION, ERROR_DIGEST_SIZE, ERROR_STATE] = [5, 13, 15, 16];

/** A `sign` case without a prepared signer: in one call if `piece` is 0, and streamed otherwise. */
const withoutTree = ({ name, args }, piece, ...otherKey) =>
  request(`in pieces of ${piece}, as ${name}`, 'sign_low_memory', [
    ...args,
    ...NO_OPTIONS.slice(args.length - 4),
    piece,
    ...otherKey,
  ]);

const failing = (one, status) => ({ ...one, expected: Uint8Array.of(status) });

/** The first attempt on this message fails, which this framing shows in the nonce. */
function retried(key) {
  const one = signCase(key, 'retry 1036');
  const second = nonceOf(masterOf(key.scheme, key.secretKey, one.args[3]), 1);
  return { ...one, expected: (reply) => assert.equal(toHex(reply.subarray(2, 42)), toHex(second)) };
}

const unusualKeys = () =>
  casesOf('secret-keys').map((vector) =>
    request(
      vector.id,
      'sign',
      [
        schemeBytes(degreeOf(vector), vector.format),
        hex(vector.secretKey),
        seeded('message', 20),
        seeded('entropy', 32),
      ],
      (reply) => assert.equal(reply[0] === 0, vector.valid),
    ),
  );

export function lowMemory(keys) {
  const keyOf = (degree, kind) => keys.find((key) => key.degree === degree && key.kind === kind);
  const draft = keyOf(512, 'draft-2026');
  const sign = (key, label, size, ...options) => signCase(key, label, seeded(label, size), options);
  const plain = sign(keyOf(512, 'padded'), 'plain', 0);
  const prepared = [
    ...keys.map((key) => sign(key, 'long', 300)),
    plain,
    sign(keyOf(512, 'ct'), 'sampler 2', 9, ...WITH_SAMPLER_2),
    sign(keyOf(1024, 'padded'), 'sampler 2', 9, ...WITH_SAMPLER_2),
    sign(keyOf(512, 'buff-2025'), 'prehashed', 32, seeded('context', 255), PREHASHES['SHA-256']),
    sign(draft, 'external mu', 64, new Uint8Array(), 0, EXTERNAL_MU),
    retried(keyOf(1024, 'draft-2026')),
    failing(sign(draft, 'short mu', 63, new Uint8Array(), 0, EXTERNAL_MU), ERROR_DIGEST_SIZE),
    failing(sign(keyOf(512, 'ct'), 'any format', 1, new Uint8Array(), 0, ANY_FORMAT), ERROR_OPTION),
    failing(request('short entropy', 'sign', plain.args.with(3, seeded('', 31))), ERROR_SEED),
    ...unusualKeys(),
  ];
  const otherKey = casesOf('secret-keys').find(({ id }) => id === '512-honest').secretKey;
  const triples = prepared.flatMap((one) => [one, withoutTree(one, 0), withoutTree(one, 7)]);
  return {
    name: 'low-memory',
    external: true,
    heavy: true,
    cases: [...triples, failing(withoutTree(plain, 1, hex(otherKey)), ERROR_STATE)],
    judge(replies) {
      triples.forEach(({ name }, i) => {
        assert.equal(toHex(replies[i]), toHex(replies[i - (i % 3)]), name);
      });
    },
  };
}
