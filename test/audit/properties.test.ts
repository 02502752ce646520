// Seeded properties of the readers that take other people's bytes, and of stream chunking.
import { FalconError, falcon512, inspect } from 'falcon-simd';
import { signJwt, verifyJwt } from 'falcon-simd/jws';
import { exportKey, importKey } from 'falcon-simd/keys';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  fromBase64,
  fromHex,
  fromUtf8,
  toBase64,
  toHex,
  toUtf8,
} from '../../ts/src/text/codecs.ts';
import { concat, seeded, utf8 } from '../support/bytes.ts';
import { certificate, layouts, spki } from '../support/der.ts';
import { keysOf, schemes } from '../support/schemes.ts';
import { atLength } from './length.ts';

const settings = { seed: 1, endOnFailure: true, numRuns: atLength ? 50_000 : 2000 };
const holds = (...args) => fc.assert(fc.asyncProperty(...args), settings);

const keys = keysOf(falcon512);
const token = await signJwt({ sub: 'alice' }, keys);

/** Up to three splices, drawn toward both ends, where the structure is. */
const mutated = (originals) =>
  fc
    .tuple(
      fc.constantFrom(...originals),
      fc.array(
        fc.tuple(
          fc.oneof(fc.integer({ min: -50, max: 60 }), fc.nat(3000)),
          fc.nat(3),
          fc.uint8Array({ maxLength: 3 }),
        ),
        { minLength: 1, maxLength: 3 },
      ),
    )
    .map(([original, splices]) =>
      splices.reduce(
        (bytes, [at, cut, added]) =>
          concat(bytes.subarray(0, at), added, bytes.subarray(at).subarray(cut)),
        original,
      ),
    );

/** The result, or undefined after one of our errors. Any other error fails the property. */
async function orRefused(call) {
  try {
    return await call();
  } catch (error) {
    if (!(error instanceof FalconError) || error.code === 'INTERNAL') throw error;
  }
}

/** A damaged secret key file is refused, or gives the key that it held. Never a third one. */
const neverAnotherKey = (read) => async (file) => {
  const key = await orRefused(() => read(file));
  if (key?.secretKey) expect(key.secretKey).toEqual(keys.secretKey);
};

const FILES = {
  DER: [
    ...Object.values(layouts(11, keys)),
    spki(11, keys.publicKey),
    certificate(spki(11, keys.publicKey)),
  ],
  PEM: [utf8(exportKey(keys, 'pem')), utf8(exportKey(keys, 'pem', { layout: 'oqs' }))],
  JWK: [utf8(JSON.stringify(exportKey(keys, 'jwk')))],
};

test.for(Object.entries(FILES))('damaged %s is refused cleanly or harmless', ([, files]) =>
  holds(mutated(files), neverAnotherKey(importKey)),
);

test('any bytes, text or JSON get an answer or a clean refusal', () => {
  const jwkLike = fc.dictionary(
    fc.constantFrom('kty', 'alg', 'pub', 'priv', 'keys'),
    fc.oneof(fc.constantFrom('AKP', 'Falcon-512'), fc.jsonValue()),
  );
  return holds(
    fc.uint8Array({ maxLength: 2400, size: 'max' }),
    fc.string({ unit: 'binary' }),
    jwkLike,
    async (bytes, text, json) => {
      // Almost any bytes after the right header are a well-formed CT signature.
      expect(inspect(bytes)).toMatchObject(
        bytes[0] >> 4 === 5 && 'format' in inspect(bytes) ? { format: 'ct' } : { kind: 'unknown' },
      );
      for (const input of [bytes, text, json, JSON.stringify(json)])
        await neverAnotherKey(importKey)(input);
    },
  );
});

const onlyTheOriginal = (verify) => async (bytes) => {
  const altered = Buffer.from(bytes).toString('latin1');
  expect(Boolean(await orRefused(() => verify(altered, keys)))).toBe(altered === token);
};

test('no altered token verifies', () => holds(mutated([utf8(token)]), onlyTheOriginal(verifyJwt)));

test('these properties catch a reader that crashes, and one that is lax', async () => {
  const crashing = (file) =>
    importKey(file.subarray(0, new DataView(file.buffer).getUint16(file[3] + 2000)));
  await expect(holds(mutated(FILES.DER), neverAnotherKey(crashing))).rejects.toThrow(
    'Property failed',
  );
  const lax = (text, key) => verifyJwt(text.replace(/[^\w.-]/g, ''), key);
  await expect(holds(mutated([utf8(token)]), onlyTheOriginal(lax))).rejects.toThrow(
    'Property failed',
  );
});

test("the text codecs agree with Node's, and take one form only", () =>
  holds(
    fc.uint8Array(),
    fc.string({ unit: 'grapheme' }),
    fc.stringMatching(/^[\w+/=-]{0,7}$/),
    async (bytes, text, digits) => {
      for (const alphabet of ['base64', 'base64url'])
        expect(toBase64(bytes, alphabet)).toBe(Buffer.from(bytes).toString(alphabet));
      expect([toHex(bytes), fromHex(toHex(bytes).toUpperCase())]).toEqual([
        Buffer.from(bytes).toString('hex'),
        bytes,
      ]);
      expect([toUtf8(text), fromUtf8(utf8(text))]).toEqual([utf8(text), text]);
      const lenient = Buffer.from(digits, 'base64url');
      expect(fromBase64(digits, 'base64url')).toEqual(
        lenient.toString('base64url') === digits ? new Uint8Array(lenient) : undefined,
      );
      expect(fromHex(digits) !== undefined).toBe(/^([0-9a-f]{2})*$/i.test(digits));
    },
  ));

test('how a stream is cut changes nothing', () => {
  const entropy = seeded('entropy', 32);
  const parties = ['falcon512', 'falcon512buff', 'fndsa512'].map((name) => [
    schemes[name].signer(keysOf(schemes[name]).secretKey),
    schemes[name].verifier(keysOf(schemes[name]).publicKey),
  ]);
  const sizes = fc.array(
    fc.oneof(
      { weight: 20, arbitrary: fc.nat(300) },
      { weight: 1, arbitrary: fc.integer({ min: 65530, max: 65540 }) },
    ),
  );
  return holds(fc.constantFrom(...parties), sizes, async ([signer, verifier], lengths) => {
    const chunks = lengths.map((length, i) => seeded(i, length));
    const source = async function* () {
      yield* chunks;
    };
    const signature = signer.sign(concat(...chunks), { entropy });
    expect([
      Buffer.from(await signer.signStream(source(), { entropy })).equals(signature),
      await verifier.verifyStream(signature, source()),
    ]).toEqual([true, true]);
  });
});
