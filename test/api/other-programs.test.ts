// Files in other programs' forms: built here, and where the full set of vectors is present, as those programs wrote them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { falcon512, falcon1024, inspect } from 'falcon-simd';
import { verifyJwt } from 'falcon-simd/jws';
import { exportKey, importKey } from 'falcon-simd/keys';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { concat, sha256, toHex, utf8 } from '../support/bytes.ts';
import { algorithm, bits, der, integer, pem, sequence, spki } from '../support/der.ts';
import { keysOf, schemes, thrown } from '../support/schemes.ts';
import { fullSet, hasFullSet } from '../support/vectors.ts';

describe.each([
  [falcon512, 11, 16, 6],
  [falcon1024, 14, 19, 9],
])('%#', (scheme, arc, padded, legacy) => {
  const { publicKey, secretKey } = keysOf(scheme);
  const signed = (...fields) => sequence(sequence(...fields), algorithm(arc), bits([1, 2, 3]));
  const request = signed(integer(0), sequence(), spki(arc, publicKey), der(0xa0));
  const forms = [
    [utf8(pem('PUBLIC KEY', publicKey)), 'public'],
    [utf8(pem('PRIVATE KEY', secretKey)), 'secret'],
    [concat(secretKey.subarray(1), publicKey.subarray(1)), 'secret'],
    [
      utf8(
        JSON.stringify({
          public_key: toHex(publicKey),
          private_key: toHex(secretKey),
          mnemonic: 'a b',
        }),
      ),
      'secret',
    ],
    [utf8(JSON.stringify({ public_key: toHex(publicKey) }, null, 2)), 'public'],
    [request, 'public'],
    [utf8(pem('CERTIFICATE REQUEST', request)), 'public'],
  ];

  test.for(forms)('form %# gives the key', ([file, kind]) =>
    expect(importKey(file)).toMatchObject({ kind, publicKey }),
  );

  test('any cut or splice of one gives a sound key or a FalconError', () => {
    const edit = fc.tuple(
      fc.constantFrom(...forms),
      fc.nat(),
      fc.nat(9),
      fc.uint8Array({ maxLength: 4 }),
    );
    fc.assert(
      fc.property(edit, ([[file], place, length, inserted]) => {
        const at = place % (place & 1 ? 80 : file.length);
        try {
          const key = importKey(
            concat(file.subarray(0, at), inserted, length < 9 ? file.subarray(at + length) : []),
          );
          return key.kind === 'public'
            ? inspect(key.publicKey).kind === 'public'
            : `${scheme.getPublicKey(key.secretKey)}` === `${key.publicKey}`;
        } catch (error) {
          return error.name === 'FalconError';
        }
      }),
      { numRuns: 1500, seed: 1 },
    );
  });

  test('CMS and revocation lists are unsupported, not malformed', () => {
    const cms = concat(
      [0x30, 0x80],
      der(6, [42, 134, 72, 134, 247, 13, 1, 7, 2]),
      [0xa0, 0x80, 0, 0, 0, 0],
    );
    const list = signed(integer(1), algorithm(arc), sequence(), der(0x17, utf8('261226000000Z')));
    expect([cms, list].map((file) => thrown(() => importKey(file)).code)).toEqual([
      'KEY_UNSUPPORTED',
      'KEY_UNSUPPORTED',
    ]);
  });

  test('a key goes back under the padded or the legacy identifier', () => {
    const key = importKey(spki(padded, publicKey));
    expect([
      exportKey(key, 'der', { oid: key.format }),
      exportKey(key, 'der', { oid: 'legacy' }),
    ]).toEqual([spki(padded, publicKey), spki(legacy, publicKey)]);
  });
});

describe.skipIf(!hasFullSet)('as other programs wrote them (needs the full set of vectors)', () => {
  const read = (name) => readFileSync(join(fullSet, 'containers', name));
  const faulty = (name) => readFileSync(join(fullSet, '..', 'faults', 'files', name));

  test('key files, certificates and signatures', () => {
    const { files } = JSON.parse(read('manifest.json'));
    for (const { file, kind, scheme, publicKeySha256, keyFile, messageFile, format } of files) {
      if (kind === 'message') continue;
      const key = importKey(read(keyFile ?? file));
      expect([key.scheme, sha256(key.publicKey)], file).toEqual([scheme, publicKeySha256]);
      if (kind !== 'signature') expect(key.kind).toBe(kind);
      else
        expect(
          schemes[scheme + format.replace('compressed', '')].verify(
            read(file),
            read(messageFile),
            key.publicKey,
          ),
        ).toBe(true);
    }
  });

  test.for([
    ['bc-512-secret.pem', 'bouncycastle'],
    ['bc-512-public.pem', 'bouncycastle'],
    ['oqs-512-secret.pem', 'oqs'],
  ])('writes %s byte for byte', ([file, layout]) => {
    expect(exportKey(importKey(read(file)), 'pem', { layout })).toBe(read(file).toString());
  });

  test('the unusual ones', async () => {
    const { files } = JSON.parse(faulty('manifest.json'));
    const keys = files.filter(({ kind }) => kind.startsWith('B'));
    expect(keys.map(({ file }) => sha256(importKey(faulty(file)).publicKey))).toEqual(
      keys.map((one) => one.publicKeySha256),
    );
    for (const [file, words] of [
      ['signed.cms', 'CMS'],
      ['list.crl', 'revocation'],
      ['other-oid.pem', 'plain Falcon-1024'],
    ])
      expect(thrown(() => importKey(faulty(file)))).toMatchObject({
        code: 'KEY_UNSUPPORTED',
        message: expect.stringContaining(words),
      });
    expect(
      ['rust-header', 'algorand', 'length-prefixed', 'zero-filled'].map(
        (name) => inspect(faulty(`${name}.sig`)).encoding,
      ),
    ).toEqual(['falcon-rust', 'algorand', 'length-prefixed', undefined]);
    const key = { ...importKey(faulty('alg-spelling.pub')), alg: 'Falcon512' };
    expect((await verifyJwt(`${faulty('alg-spelling.jwt')}`.trim(), key)).payload).toMatchObject({
      sub: 'robot-9',
    });
  });
});
