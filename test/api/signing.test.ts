import { Readable } from 'node:stream';
import {
  engine,
  FalconError,
  falcon512,
  falcon512ct,
  falcon512padded,
  inspect,
  useEngine,
} from 'falcon-simd';
import scalar from 'falcon-simd/engines/scalar';
import simd128 from 'falcon-simd/engines/simd128';
import { describe, expect, test, vi } from 'vitest';
import { concat, flipped, seeded, utf8 } from '../support/bytes.ts';
import { onEachEngine } from '../support/engines.ts';
import { RETRIES } from '../support/retries.ts';
import { keysOf, round3Schemes, schemeNameOf, schemes, thrown } from '../support/schemes.ts';

const message = utf8('pay alice');
const entropy = seeded('entropy', 32);
const long = seeded('long message', 3 * 65536 + 5);

// Made before any test switches the engine.
const defaultSigners = Object.fromEntries(
  Object.values(schemes).map((scheme) => [scheme.name, scheme.signer(keysOf(scheme).secretKey)]),
);
const retried = RETRIES.map((retry) => {
  const scheme = schemes[schemeNameOf(retry)];
  const keys = scheme.keygen(retry.seed);
  return {
    ...retry,
    ...keys,
    scheme,
    signature: scheme.sign(retry.message, keys.secretKey, { entropy: retry.entropy }),
  };
});

async function* pieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

onEachEngine((name) => {
  test('is the one in use', () => expect(engine()).toBe(name));

  test.for(Object.values(schemes))(
    '$name gives the same bytes in every way of signing',
    async (scheme) => {
      const { publicKey, secretKey } = keysOf(scheme);
      const [signer, verifier] = [scheme.signer(secretKey), scheme.verifier(publicKey)];
      expect([signer.publicKey, scheme.getPublicKey(secretKey)]).toEqual([publicKey, publicKey]);
      for (const data of [new Uint8Array(), message, long]) {
        const signature = defaultSigners[scheme.name].sign(data, { entropy });
        expect(scheme.sign(data, secretKey, { entropy })).toEqual(signature);
        expect(signer.sign(data, { entropy })).toEqual(signature);
        expect(await signer.signStream(pieces(data, 70001), { entropy })).toEqual(signature);
        expect(signature.length).toBe(scheme.lengths.signature ?? signature.length);
        expect([
          scheme.verify(signature, data, publicKey),
          await verifier.verifyStream(signature, new Blob([data])),
        ]).toEqual([true, true]);
        expect([
          verifier.verify(signature, concat(data, [0])),
          verifier.verify(flipped(signature, 5), data),
        ]).toEqual([false, false]);
      }
    },
  );

  test.for(retried)(
    'retries when $why: $format',
    ({ scheme, publicKey, secretKey, message, entropy, signature }) => {
      expect(scheme.sign(message, secretKey, { entropy })).toEqual(signature);
      expect(scheme.verify(signature, message, publicKey)).toBe(true);
    },
  );

  test('keeps streams in flight apart, and apart from other calls', async () => {
    const [first, second] = [falcon512, schemes.fndsa1024].map((scheme) => ({
      scheme,
      signer: scheme.signer(keysOf(scheme).secretKey),
      verifier: scheme.verifier(keysOf(scheme).publicKey),
    }));
    const data = long.subarray(0, 3000);
    const expected = [first, second].map(({ signer }) => signer.sign(data, { entropy }));
    async function* disturbed(size) {
      for await (const piece of pieces(data, size)) {
        yield piece;
        falcon512.verify(expected[0], message, keysOf(falcon512, 'other').publicKey);
      }
    }
    const results = await Promise.all([
      first.signer.signStream(disturbed(100), { entropy }),
      second.signer.signStream(disturbed(137), { entropy }),
      first.verifier.verifyStream(expected[0], disturbed(99)),
      second.verifier.verifyStream(flipped(expected[1], 9), disturbed(250)),
    ]);
    expect(results).toEqual([...expected, true, false]);
  });

  test.for(round3Schemes)('$name seals and opens', (scheme) => {
    const { publicKey, secretKey } = keysOf(scheme);
    const sealed = scheme.attached.seal(message, secretKey);
    expect(scheme.attached.open(sealed, publicKey)).toEqual(message);
    expect(inspect(sealed)).toMatchObject({ kind: 'signed-message' });
    for (const bad of [
      flipped(sealed, 45),
      flipped(sealed, 0),
      sealed.subarray(0, -1),
      concat(sealed, [0]),
      sealed.subarray(0, 1),
      new Uint8Array(),
    ]) {
      expect(thrown(() => scheme.attached.open(bad, publicKey)).code).toBe('INVALID_SIGNATURE');
    }
  });
});

describe('signers', () => {
  const { publicKey, secretKey } = keysOf(falcon512);

  test('draw fresh randomness', () => {
    const nonces = Array.from({ length: 200 }, () =>
      falcon512.sign(message, secretKey).subarray(1, 41).join(),
    );
    expect(new Set(nonces).size).toBe(200);
    expect(falcon512.keygen().publicKey).not.toEqual(falcon512.keygen().publicKey);
  });

  test("take noble's options as entropy", () => {
    const given = seeded('given', 48);
    const expected = falcon512.sign(message, secretKey, { entropy: given });
    expect(falcon512.sign(message, secretKey, { extraEntropy: given })).toEqual(expected);
    expect(
      falcon512.sign(message, secretKey, { random: (length) => given.subarray(0, length) }),
    ).toEqual(expected);
    expect(given).toEqual(seeded('given', 48));
  });

  test('survive a callback that uses the library', () => {
    const random = () => falcon512.sign(message, keysOf(falcon512, 'other').secretKey);
    expect(
      falcon512.verify(falcon512.sign(message, secretKey, { random }), message, publicKey),
    ).toBe(true);
  });

  test('read every kind of stream', async () => {
    const signer = falcon512.signer(secretKey);
    const readerOnly = { getReader: () => new Blob([long]).stream().getReader() };
    for (const source of [
      new Blob([long]),
      new Blob([long]).stream(),
      readerOnly,
      Readable.from([Buffer.from(long)]),
    ]) {
      expect(await signer.signStream(source, { entropy })).toEqual(signer.sign(long, { entropy }));
    }
  });

  test('refuse to sign once disposed, even in mid-stream', async () => {
    const signer = falcon512.signer(secretKey);
    const running = signer.signStream(pieces(message, 1));
    signer[Symbol.dispose]();
    await expect(running).rejects.toMatchObject({ code: 'DISPOSED' });
    expect(thrown(() => signer.sign(message))).toBeInstanceOf(FalconError);
    signer.dispose();
  });

  test("do not share the caller's arrays", async () => {
    const copies = { publicKey: publicKey.slice(), secretKey: secretKey.slice() };
    const [signer, verifier] = [
      falcon512.signer(copies.secretKey),
      falcon512.verifier(copies.publicKey),
    ];
    for (const bytes of [copies.publicKey, copies.secretKey, signer.publicKey]) bytes.fill(0);
    const signature = signer.sign(message);
    expect([signer.publicKey, signature.buffer.byteLength]).toEqual([publicKey, signature.length]);
    const verdict = verifier.verifyStream(signature, pieces(message, 1));
    signature.fill(0);
    expect(await verdict).toBe(true);
  });

  test('keep the engine that made them', () => {
    useEngine(scalar);
    const signer = falcon512.signer(secretKey);
    useEngine(simd128);
    const spy = vi.spyOn(scalar.start().heap, 'slice');
    signer.sign(message);
    expect(spy).toHaveBeenCalledOnce();
  });
});

describe('formats', () => {
  const { publicKey, secretKey } = keysOf(falcon512);
  const formats = { compressed: falcon512, padded: falcon512padded, ct: falcon512ct };

  test.for(Object.entries(formats))(
    '%s verifies under its own scheme only, unless any is asked for',
    ([format, own]) => {
      const signature = own.sign(message, secretKey, { entropy });
      expect(inspect(signature)).toEqual({
        kind: 'signature',
        degree: 512,
        format,
        encoding: 'round3',
      });
      for (const scheme of Object.values(formats)) {
        expect(scheme.verify(signature, message, publicKey)).toBe(scheme === own);
        expect(scheme.verify(signature, message, publicKey, { format: 'any' })).toBe(true);
        expect(scheme.verify(concat(signature, [0]), message, publicKey, { format: 'any' })).toBe(
          false,
        );
      }
    },
  );

  test('inspect names keys, and says why other bytes are nothing', () => {
    const draftKeys = keysOf(schemes.fndsa1024);
    expect(
      [publicKey, secretKey, draftKeys.publicKey, draftKeys.secretKey].map(inspect),
    ).toMatchObject([
      { kind: 'public', degree: 512, encoding: 'round3' },
      { kind: 'secret', degree: 512, encoding: 'round3' },
      { kind: 'public', degree: 1024, encoding: 'fn-dsa-2026-07' },
      { kind: 'secret', degree: 1024, encoding: 'fn-dsa-2026-07' },
    ]);
    const reasons = {
      empty: new Uint8Array(),
      'cut short': falcon512.sign(message, secretKey).subarray(0, 600),
      'without its header': publicKey.subarray(1),
      'NTRU equation': flipped(secretKey, -1),
      'text or DER': utf8('-----BEGIN PUBLIC KEY-----'),
      'no Falcon key': new Uint8Array(5000),
    };
    for (const [reason, bytes] of Object.entries(reasons))
      expect(inspect(bytes)).toEqual({ kind: 'unknown', reason: expect.stringContaining(reason) });
  });
});
