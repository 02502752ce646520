import { FalconError, useEngine } from 'falcon-simd';
import scalarVerify from 'falcon-simd/engines/scalar-verify';
import simd128 from 'falcon-simd/engines/simd128';
import simd128Verify from 'falcon-simd/engines/simd128-verify';
import * as draft from 'falcon-simd/fn-dsa-2026-07';
import * as verifyOnly from 'falcon-simd/verify';
import { describe, expect, test } from 'vitest';
import { hex, sha256, toHex } from '../support/bytes.ts';
import { onEachEngine } from '../support/engines.ts';
import { optionsOf, schemeNameOf, schemes } from '../support/schemes.ts';
import { casesOf } from '../support/vectors.ts';

/** An error counts as a rejection, but it must be one of ours. */
function orRejected(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof FalconError) return false;
    throw error;
  }
}

const round3Cases = casesOf('verify-edge', 'verify-format', 'signatures', 'sign-seeded');

function wrongVerdicts(cases, available) {
  expect(cases.length).toBeGreaterThan(50);
  return cases
    .filter((vector) => {
      const scheme = available[schemeNameOf(vector)];
      const [signature, message, publicKey] = [
        vector.signature,
        vector.message,
        vector.publicKey,
      ].map(hex);
      const verdicts = (options) => [
        orRejected(() => scheme.verify(signature, message, publicKey, options)),
        orRejected(() => scheme.verifier(publicKey).verify(signature, message, options)),
      ];
      const detected = round3Cases.includes(vector) ? verdicts({ format: 'any' }) : [];
      return (
        verdicts(optionsOf(vector)).some((verdict) => verdict !== vector.valid) ||
        detected.some((verdict) => verdict !== (vector.validIfDetected ?? vector.valid))
      );
    })
    .map(({ id }) => id);
}

const wrongSeeds = (cases) =>
  cases.filter(({ scheme, seed, publicKeySha256, secretKeySha256 }) => {
    const { publicKey, secretKey } = schemes[scheme].keygen(hex(seed));
    return sha256(publicKey) !== publicKeySha256 || sha256(secretKey) !== secretKeySha256;
  });

onEachEngine(() => {
  test('gives each round-3 signature its verdict', () =>
    expect(wrongVerdicts(round3Cases, schemes)).toEqual([]));

  test('gives each BUFF and draft signature its verdict', () =>
    expect(wrongVerdicts(casesOf('buff-2025', 'draft-2026', 'fndsa-edge'), schemes)).toEqual([]));

  test('opens exactly the valid signed messages', () => {
    for (const { id, scheme, signature, publicKey, valid, message } of casesOf('verify-attached')) {
      expect(
        orRejected(() => toHex(schemes[scheme].attached.open(hex(signature), hex(publicKey)))),
        id,
      ).toBe(valid && message);
    }
  });

  test('takes exactly the valid secret keys', () => {
    for (const vector of casesOf('secret-keys')) {
      const [scheme, secretKey] = [schemes[schemeNameOf(vector)], hex(vector.secretKey)];
      expect(
        orRejected(() => toHex(scheme.getPublicKey(secretKey))),
        vector.id,
      ).toBe(vector.valid && vector.publicKey);
      expect(
        orRejected(() =>
          scheme.verify(scheme.sign(secretKey, secretKey), secretKey, hex(vector.publicKey ?? '')),
        ),
        vector.id,
      ).toBe(vector.valid);
    }
  });

  test('converts keys to the draft and back', () => {
    for (const { publicKey, secretKey, draftPublicKey, draftSecretKey } of casesOf(
      'key-conversion',
    )) {
      expect(toHex(draft.publicKeyFromRound3(hex(publicKey)))).toBe(draftPublicKey);
      expect(toHex(draft.secretKeyFromRound3(hex(secretKey)))).toBe(draftSecretKey);
      expect(toHex(draft.publicKeyToRound3(hex(draftPublicKey)))).toBe(publicKey);
      expect(toHex(draft.secretKeyToRound3(hex(draftSecretKey)))).toBe(secretKey);
    }
  });

  test("gives the reference's keys for seeds of 32 and 64 bytes", () =>
    expect(wrongSeeds(casesOf('keygen-seed-lengths'))).toEqual([]));
});

test("every seed gives the reference's key", () => {
  useEngine(simd128);
  expect(wrongSeeds(casesOf('keygen-seeds'))).toEqual([]);
});

describe('falcon-simd/verify', () => {
  test.for([simd128Verify, scalarVerify, simd128])('gives each verdict on $name', (engine) => {
    expect(verifyOnly.useEngine(engine)).toBe(verifyOnly.engine());
    expect(wrongVerdicts(round3Cases, verifyOnly)).toEqual([]);
  });

  test('cannot sign', () => {
    expect(Object.keys(verifyOnly.falcon512)).toEqual([
      'name',
      'info',
      'lengths',
      'verify',
      'verifyMany',
      'verifier',
    ]);
    expect(() => useEngine(simd128Verify)).toThrow('it only verifies');
  });
});
