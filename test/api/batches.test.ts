// verifyMany gives exactly a loop's verdicts.
import { falcon512 } from 'falcon-simd';
import { falcon1024det, toConstantTime } from 'falcon-simd/algorand';
import { fndsa512 } from 'falcon-simd/fn-dsa-2026-07';
import { createPool } from 'falcon-simd/pool';
import * as verifyOnly from 'falcon-simd/verify';
import { afterAll, expect, test } from 'vitest';
import { flipped, hex, range, seeded, seededIntegers, utf8 } from '../support/bytes.ts';
import { onEachEngine } from '../support/engines.ts';
import { keysOf, optionsOf, schemeNameOf, schemes } from '../support/schemes.ts';
import { casesOf } from '../support/vectors.ts';

const LENGTHS = [0, 1, 59, 95, 96, 97, 232, 1000, 11_999, 12_001, 70_000];
const SPOILERS = [
  ({ message }) => ({ message: Uint8Array.of(...message.subarray(0, 50), 1) }),
  ({ signature }) => ({ signature: flipped(signature, 200) }),
  ({ signature }) => ({ signature: signature.subarray(1) }),
  () => ({ signature: new Uint8Array() }),
  () => ({ signature: new Uint8Array(70_000) }),
  ({ publicKey }) => ({ publicKey: publicKey.subarray(1) }),
  () => ({ publicKey: new Uint8Array() }),
  () => ({ publicKey: new Uint8Array(70_000) }),
  ({ publicKey }) => ({ publicKey: flipped(publicKey, 0) }),
  ({ publicKey }) => ({ publicKey: publicKey.slice().fill(255, 1, 9) }),
];

/** About half are spoilt, and `valid` says which are not. */
function mixedBatch(scheme, count, options) {
  const choices = seededIntegers(scheme.name, 2 * count, 0, 999);
  return range(count).map((i) => {
    const { publicKey, secretKey } = keysOf(scheme, `batch ${i % 3}`);
    const message = seeded(i, LENGTHS[choices[2 * i] % LENGTHS.length]);
    const item = { publicKey, message, signature: scheme.sign(message, secretKey, options) };
    const spoil = SPOILERS[choices[2 * i + 1] % (2 * SPOILERS.length)];
    return { ...item, ...spoil?.(item), valid: !spoil };
  });
}

const batches = [...Object.values(schemes), falcon1024det].map((scheme) => {
  const options =
    scheme.attached || scheme === falcon1024det ? undefined : { context: utf8('batch') };
  return [scheme, mixedBatch(scheme, 90, options), options];
});
const validity = (items) => items.map(({ valid }) => valid);
const pool = createPool({ size: 2, maxPending: 2, maxPendingBytes: 1 << 20 });
afterAll(() => pool.terminate());

onEachEngine(() => {
  test.for(batches)('$0.name, for any mix and any count', ([scheme, items, options]) => {
    for (const count of [0, 1, 3, 4, 5, 33, 90]) {
      const some = items.slice(0, count);
      expect(scheme.verifyMany(some, options)).toEqual(validity(some));
    }
    const { publicKey } = keysOf(scheme, 'batch 0');
    const keyless = items.map(({ signature, message }) => ({ signature, message }));
    expect(scheme.verifier(publicKey).verifyMany(keyless, options)).toEqual(
      keyless.map(({ signature, message }) =>
        scheme.verify(signature, message, publicKey, options),
      ),
    );
  });

  test('gives the verdicts of the edge cases', () => {
    const cases = casesOf('verify-edge').filter(
      (one) => !one.context && !one.preHash && !one.externalMu,
    );
    for (const name of new Set(cases.map(schemeNameOf))) {
      const own = cases.filter((one) => schemeNameOf(one) === name);
      const items = own.map((one) => ({
        publicKey: hex(one.publicKey),
        message: hex(one.message),
        signature: hex(one.signature),
      }));
      expect(schemes[name].verifyMany(items, optionsOf(own[0])), name).toEqual(validity(own));
    }
  });
});

test.for(batches)('$0.name in the pool', async ([scheme, items, options]) => {
  expect(await pool.verifyMany(scheme, items, options)).toEqual(validity(items));
  expect(await pool.verifyMany(scheme, [], options)).toEqual([]);
});

const [, items] = batches.find(([scheme]) => scheme === falcon512);

test("the verify entry gives the same, and a batch's size alone never fills the pool", async () => {
  expect(verifyOnly.falcon512.verifyMany(items)).toEqual(validity(items));
  const many = range(20_000).map((i) => items[i % items.length]);
  expect(await pool.verifyMany(falcon512, many)).toEqual(validity(many));
  await expect(
    pool.verifyMany(falcon512, many, { signal: AbortSignal.timeout(0) }),
  ).rejects.toMatchObject({ name: 'TimeoutError' });
  expect(pool.pending).toBe(0);
});

test('takes the options of verify', () => {
  const { publicKey, secretKey } = keysOf(falcon512);
  const message = utf8('pay alice');
  const formats = ['falcon512', 'falcon512padded', 'falcon512ct', 'falcon512ct'].map((name) => ({
    publicKey,
    message,
    signature: schemes[name].sign(message, secretKey),
  }));
  expect([falcon512.verifyMany(formats), falcon512.verifyMany(formats, { format: 'any' })]).toEqual(
    [
      [true, false, false, false],
      [true, true, true, true],
    ],
  );
  const good = batches.at(-1)[1].filter(({ valid }) => valid);
  const converted = good.map((item) => ({ ...item, signature: toConstantTime(item.signature) }));
  expect(falcon1024det.verifyMany([...converted, good[0]], { format: 'ct' })).toEqual([
    ...validity(good),
    false,
  ]);
  const short = { ...formats[0], publicKey: keysOf(fndsa512).publicKey };
  expect(() => fndsa512.verifyMany([short], { prehash: 'SHA-256' })).toThrow('items[0].message');
});

test.for([
  [{ ...items[0], message: 'text' }, 'items[2].message'],
  [{ ...items[0], publicKey: undefined }, 'items[2].publicKey'],
  [null, 'items[2].signature'],
])('a wrong type throws, and names the index: %#', async ([wrong, name]) => {
  const batch = [items[0], items[1], wrong];
  expect(() => falcon512.verifyMany(batch)).toThrow(name);
  expect(() => verifyOnly.falcon512.verifyMany(batch)).toThrow(name);
  await expect(pool.verifyMany(falcon512, batch)).rejects.toThrow(name);
});
