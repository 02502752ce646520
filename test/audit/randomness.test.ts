// What signing does when its random source is stuck.
import { expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { run } from '../../tools/process.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { schemeBytes } from '../parity/protocol.ts';
import { concat, hex, toHex, utf8 } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { masterOf, nonceOf, samplerSeedOf } from '../support/sampler-model.ts';

const KINDS = ['compressed', 'padded', 'ct', 'buff-2025', 'draft-2026'];
const MESSAGES = ['', 'a', 'b', 'pay alice', 'pay carol', 'x'.repeat(500), `${'x'.repeat(499)}y`];

/** All 27 attempts, for every scheme and message, with one seed and constant entropy. */
async function attempts(native = undefined) {
  const program = await compile({
    compiler: ['clang-19', '-O2'],
    backends: ['sse2'],
    backendSources: ['test/audit/programs/attempts.c'],
    native,
  });
  const all = [];
  for (const [degree, kind, message, version] of [512, 1024].flatMap((n) =>
    KINDS.flatMap((k, i) =>
      MESSAGES.flatMap((m) => (i < 3 ? [1, 2] : [1]).map((v) => [n, k, m, v])),
    ),
  )) {
    const scheme = schemeBytes(degree, kind);
    const [secretKey, ...lines] = (
      await run([program, ...[scheme[0], degree, scheme[2]].map(String), message, `${version}`])
    )
      .toString()
      .trim()
      .split('\n');
    expect(lines).toHaveLength(27);
    all.push(
      ...lines.map((line, attempt) => {
        const [nonce, point, seed] = line.split(' ');
        return {
          signing: `${degree} ${kind} ${message} ${version}`,
          version,
          kind,
          scheme,
          secretKey,
          message,
          attempt,
          nonce,
          point,
          seed,
        };
      }),
    );
  }
  return all;
}

const sharedStreams = (all) => all.length - new Set(all.map(({ seed }) => seed)).size;

/** A point may recur only within one signing call, which gives out one signature at most. */
function sharedPoints(all) {
  const owners = new Map(all.map(({ point, signing }) => [point, signing]));
  return all.filter(({ point, signing }) => owners.get(point) !== signing).length;
}

test('no sampler stream is used twice, and no point is signed twice', async (context) => {
  needs(context, 'clang-19');
  const all = await attempts();
  expect([sharedStreams(all), sharedPoints(all)]).toEqual([0, 0]);
});

test('nonces and seeds are those that the manual defines, on every attempt', async (context) => {
  needs(context, 'clang-19');
  for (const {
    kind,
    scheme,
    secretKey,
    message,
    attempt,
    nonce,
    seed,
    version,
  } of await attempts()) {
    const master = masterOf(scheme, hex(secretKey), new Uint8Array(32), version);
    expect(nonce).toBe(toHex(nonceOf(master, kind === 'draft-2026' ? attempt : 0)));
    if (scheme[0] === 0)
      expect(seed).toBe(toHex(samplerSeedOf(master, attempt, concat(hex(nonce), utf8(message)))));
  }
});

test.for([
  ['the message', ['digest, sizeof digest)', 'digest, 0)'], sharedStreams],
  ['the attempt', ['FOR_SEED, attempt)', 'FOR_SEED, attempt & 0)'], sharedStreams],
  ['the sampler', ['= sampler_version', '= sampler_version & 0'], sharedPoints],
  ['the format', ['key->scheme.format', '0'], sharedPoints],
])('seeding that leaves out %s is caught', async ([, edit, count], context) => {
  needs(context, 'clang-19');
  expect(
    count(await attempts(await variantOfNative({ 'scheme/sign/seeding.c': edit }))),
  ).toBeGreaterThan(0);
});
