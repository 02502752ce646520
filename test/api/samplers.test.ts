// Which sampler a call gets.
import { falcon512 } from 'falcon-simd';
import { falcon512buff } from 'falcon-simd/buff';
import { createPool } from 'falcon-simd/pool';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { hex, seeded, sha256 } from '../support/bytes.ts';
import { onEachEngine } from '../support/engines.ts';
import { keysOf, round3Schemes, schemeNameOf, schemes } from '../support/schemes.ts';
import { ownVectors } from '../support/vectors.ts';

const [message, entropy] = [seeded('message', 59), seeded('entropy', 48)];
const { secretKey } = keysOf(falcon512);
afterEach(() => vi.unstubAllGlobals());

test.for(round3Schemes)('$name: sampler 2 for drawn entropy, and 1 for given', (scheme) => {
  const keys = keysOf(scheme);
  const sign = (options) => scheme.sign(message, keys.secretKey, options);
  const [first, second] = [1, 2].map((sampler) => sign({ entropy, sampler }));
  vi.stubGlobal('crypto', { getRandomValues: (bytes) => bytes.map((_, i) => entropy[i % 48]) });
  expect([
    sign({ entropy }),
    sign({ random: () => entropy }),
    sign({ sampler: 1 }),
    sign(),
  ]).toEqual([first, first, first, second]);
  // Two signatures under one nonce could give the key away.
  expect(second.subarray(1, 41)).not.toEqual(first.subarray(1, 41));
  expect(scheme.verify(second, message, keys.publicKey)).toBe(true);
});

test('every way of signing takes the option', async () => {
  const pool = createPool({ size: 1 });
  onTestFinished(() => pool.terminate());
  const options = { entropy, sampler: 2 };
  const signers = [falcon512.signer(secretKey), await pool.signer(falcon512, secretKey)];
  const made = await Promise.all([
    pool.sign(falcon512, message, secretKey, options),
    ...signers.flatMap((signer) => [
      signer.sign(message, options),
      signer.signStream(new Blob([message]), options),
    ]),
  ]);
  expect(made).toEqual(Array(5).fill(falcon512.sign(message, secretKey, options)));
});

test('a sampler that the scheme lacks is refused', () => {
  for (const sampler of [0, 3, '2', null])
    expect(() => falcon512.sign(message, secretKey, { sampler })).toThrow('must be 1 or 2');
  expect(() => falcon512buff.sign(message, secretKey, { sampler: 2 })).toThrow('must be 1 for');
});

onEachEngine(() => {
  test('gives the bytes that the package ships as exact', () => {
    const signers = new Map();
    for (const one of ownVectors('exact').cases) {
      const [scheme, id] = [schemes[schemeNameOf(one)], schemeNameOf(one) + one.seed];
      if (!signers.has(id)) signers.set(id, scheme.signer(scheme.keygen(hex(one.seed)).secretKey));
      const signature = signers
        .get(id)
        .sign(hex(one.message), { entropy: hex(one.entropy), sampler: one.sampler });
      expect(sha256(signature), one.id).toBe(one.signatureSha256);
    }
  });
});
