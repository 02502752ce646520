import { createHash } from 'node:crypto';
import { falcon512, falcon512padded } from 'falcon-simd';
import { falcon512buff, falcon1024buff } from 'falcon-simd/buff';
import {
  fndsa512,
  fndsa1024,
  publicKeyToRound3,
  secretKeyToRound3,
} from 'falcon-simd/fn-dsa-2026-07';
import { describe, expect, test } from 'vitest';
import { concat, range, seeded, shake256, toHex, utf8 } from '../support/bytes.ts';
import { keysOf, thrown } from '../support/schemes.ts';

const message = utf8('pay alice');
const context = utf8('invoices');
const digest = createHash('sha256').update(message).digest();

describe.each([falcon512buff, falcon1024buff, fndsa512, fndsa1024])('$name', (scheme) => {
  const { publicKey, secretKey } = keysOf(scheme);

  test('binds the context and the hash function', async () => {
    const choices = [
      {},
      { context },
      { context: utf8('invoice') },
      { prehash: 'SHA-256' },
      { prehash: 'SHA3-256' },
      { context, prehash: 'SHA-256' },
    ];
    for (const options of choices) {
      const signature = await scheme.signer(secretKey).signStream(new Blob([digest]), options);
      expect(choices.map((other) => scheme.verify(signature, digest, publicKey, other))).toEqual(
        choices.map((other) => other === options),
      );
    }
    expect(
      scheme.verify(scheme.sign(message, secretKey), message, publicKey, {
        context: new Uint8Array(),
      }),
    ).toBe(true);
  });

  test.for([
    [{ context: new Uint8Array(256) }, 'the limit is 255'],
    [{ context: 'text' }, 'options.context must be a Uint8Array'],
    [{ prehash: 'SHA-384' }, 'a digest of 48 bytes'],
    [{ prehash: 'MD5' }, 'not a known hash'],
    [{ prehash: 'constructor' }, 'not a known hash'],
    [{ format: 'any' }, 'unsupported option'],
  ])('refuses %o', async ([options, cause]) => {
    expect(() => scheme.sign(digest, secretKey, options)).toThrow(cause);
    expect(() => scheme.verify(scheme.sign(digest, secretKey), digest, publicKey, options)).toThrow(
      cause,
    );
    await expect(scheme.signer(secretKey).signStream(new Blob([digest]), options)).rejects.toThrow(
      cause,
    );
  });

  test('counts a digest whose length is right only modulo 256', () => {
    expect(
      thrown(() => scheme.sign(new Uint8Array(288), secretKey, { prehash: 'SHA-256' })).code,
    ).toBe('INVALID_LENGTH');
  });
});

test('an external mu gives the same signature', () => {
  const { publicKey, secretKey } = keysOf(fndsa512);
  const entropy = seeded('entropy', 32);
  const mu = shake256(concat(shake256(publicKey, 64), [0, context.length], context, message), 64);
  const signature = fndsa512.sign(message, secretKey, { context, entropy });
  expect(fndsa512.sign(mu, secretKey, { externalMu: true, entropy })).toEqual(signature);
  expect(fndsa512.verify(signature, mu, publicKey, { externalMu: true })).toBe(true);
  expect(() => fndsa512.sign(mu.subarray(1), secretKey, { externalMu: true })).toThrow('64 bytes');
  expect(() => fndsa512.sign(mu, secretKey, { externalMu: true, context })).toThrow(
    'already covers',
  );
  expect(() =>
    falcon512buff.sign(mu, keysOf(falcon512buff).secretKey, { externalMu: true }),
  ).toThrow('unsupported option');
});

test('a BUFF signature is a round-3 signature on the framed message, so a key serves one framing', () => {
  const { publicKey, secretKey } = keysOf(falcon512buff);
  const signature = falcon512buff.sign(message, secretKey);
  expect(falcon512padded.verify(signature, message, publicKey)).toBe(false);
  expect(
    falcon512padded.verify(signature, concat(shake256(publicKey, 64), [0, 0], message), publicKey),
  ).toBe(true);
});

test('one seed gives another key in each framing', () => {
  const publicKeys = [
    keysOf(falcon512).publicKey,
    keysOf(falcon512buff).publicKey,
    publicKeyToRound3(keysOf(fndsa512).publicKey),
  ];
  expect(new Set(publicKeys.map(toHex)).size).toBe(3);
});

test("draft keys meet the draft's bound, which some round-3 keys miss", () => {
  const cosines = range(1024).map((i) => Math.cos((Math.PI * i) / 512));
  const orthogonalisedNorm = (secretKey) => {
    const bits = [...secretKey.subarray(1, 769)]
      .map((byte) => byte.toString(2).padStart(8, '0'))
      .join('');
    const values = bits.match(/.{6}/g).map((field) => (Number.parseInt(field, 2) << 26) >> 26);
    const power = (a, root) =>
      [0, 256].reduce(
        (sum, phase) =>
          sum + a.reduce((part, c, i) => part + c * cosines[(i * root + phase) % 1024], 0) ** 2,
        0,
      );
    return (
      range(256).reduce(
        (sum, j) =>
          sum + 1 / (power(values.slice(0, 512), 2 * j + 1) + power(values.slice(512), 2 * j + 1)),
        0,
      ) *
      (12289 ** 2 / 256)
    );
  };
  const greatest = (make) =>
    Math.max(...range(150).map((i) => orthogonalisedNorm(make(seeded(i, 32)))));
  expect(greatest((seed) => secretKeyToRound3(fndsa512.keygen(seed).secretKey))).toBeLessThan(
    16788.784,
  );
  expect(greatest((seed) => falcon512.keygen(seed).secretKey)).toBeGreaterThan(16788.784);
});
