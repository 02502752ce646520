import { generateKeyPairSync } from 'node:crypto';
import { FalconError, falcon512, falcon1024 } from 'falcon-simd';
import { fndsa512 } from 'falcon-simd/fn-dsa-2026-07';
import { exportKey, importKey, MAX_KEY_FILE_SIZE, thumbprint } from 'falcon-simd/keys';
import { calculateJwkThumbprint } from 'jose';
import { describe, expect, test } from 'vitest';
import { concat, flipped, range, seeded, toHex, utf8 } from '../support/bytes.ts';
import {
  algorithm,
  bits,
  certificate,
  der,
  integer,
  layouts,
  octets,
  pem,
  pkcs8,
  sequence,
  spki,
} from '../support/der.ts';
import { keysOf, thrown } from '../support/schemes.ts';

const base64 = (bytes, alphabet = 'base64') => Buffer.from(bytes).toString(alphabet);

describe.each([
  [falcon512, [11, 1, 6, 16]],
  [falcon1024, [14, 4, 9, 19]],
])('$0.name', (scheme, arcs) => {
  const { publicKey, secretKey } = keysOf(scheme);
  const asPublic = { scheme: scheme.name, kind: 'public', publicKey };
  const asSecret = { ...asPublic, kind: 'secret', secretKey };

  test.for(arcs)('reads every layout under OID .%d', (arc) => {
    const origin = arc > 15 ? { format: 'padded' } : {};
    for (const [letter, file] of Object.entries(layouts(arc, asSecret)))
      expect(importKey(file), letter).toEqual({ ...asSecret, ...origin });
    const files = [
      spki(arc, publicKey),
      spki(arc, sequence(octets(publicKey.subarray(1)))),
      sequence(algorithm(arc, der(5)), bits(publicKey)),
      certificate(spki(arc, publicKey)),
      certificate(spki(arc, publicKey), false),
    ];
    for (const file of files) expect(importKey(file)).toEqual({ ...asPublic, ...origin });
  });

  test('reads raw keys, with or without a header, as bytes and as text', () => {
    const forms = [
      (bytes) => bytes,
      toHex,
      (bytes) => `0x${toHex(bytes).toUpperCase()}\n`,
      (bytes) => toHex(bytes).match(/../g).join(':'),
      base64,
      (bytes) => utf8(base64(bytes, 'base64url')),
    ];
    for (const form of forms) {
      for (const raw of [publicKey, publicKey.subarray(1), spki(arcs[0], publicKey)])
        expect(importKey(form(raw))).toEqual(asPublic);
      for (const raw of [secretKey, secretKey.subarray(1), concat(secretKey, publicKey)])
        expect(importKey(form(raw))).toEqual(asSecret);
    }
  });

  test('writes the recommended containers, and reads them back', async () => {
    const { A, B } = layouts(arcs[0], asSecret);
    expect([
      exportKey(asSecret, 'der'),
      exportKey({ secretKey }, 'der', { layout: 'oqs' }),
    ]).toEqual([A, B]);
    expect(exportKey(asSecret, 'pem')).toBe(pem('PRIVATE KEY', A));
    expect(exportKey({ ...asSecret, kind: 'public' }, 'pem')).toBe(
      pem('PUBLIC KEY', spki(arcs[0], publicKey)),
    );
    for (const key of [asPublic, asSecret]) {
      for (const format of ['pem', 'der', 'jwk', 'raw'])
        expect(importKey(exportKey(key, format))).toEqual(key);
    }
    const degree = 1 << publicKey[0];
    for (const alg of [`Falcon-${degree}`, `FN-DSA-${degree}`]) {
      const jwk = { kty: 'AKP', alg, pub: base64(publicKey, 'base64url') };
      const kid = await calculateJwkThumbprint(jwk);
      expect(exportKey(asSecret, 'jwk', { alg })).toEqual({
        ...jwk,
        kid,
        priv: base64(secretKey, 'base64url'),
      });
      expect([thumbprint(asSecret, { alg }), importKey(JSON.stringify({ keys: [jwk] }))]).toEqual([
        kid,
        asPublic,
      ]);
    }
  });
});

const keys = keysOf(falcon512);
const other = keysOf(falcon512, 'other');
const secretPem = exportKey(keys, 'pem');
const certificatePem = (key) => pem('CERTIFICATE', certificate(spki(11, key)));

test('a headerless key may start like DER', () => {
  const headerless = concat([0x30, 0x82, 0x03, 0x7c], [0, 0], new Uint8Array(890).fill(0x11));
  expect(importKey(headerless).publicKey).toEqual(concat([9], headerless));
});

const SAVED = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'a BOM': (text) => utf8(`\ufeff${text}`),
  'a BOM, as a string': (text) => `\ufeff${text}`,
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE with no BOM': (text) => Buffer.from(text, 'utf16le').swap16(),
  'UTF-16 read as UTF-8': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').toString(),
  indentation: (text) => text.replace(/^/gm, '\t  '),
  'non-breaking spaces': (text) => utf8(text.replace(/^/gm, '\u00a0\u00a0')),
  'spaces for newlines': (text) => text.replaceAll('\n', ' '),
  'escaped newlines': (text) => `KEY="${text.replaceAll('\n', '\\n')}"`,
  'a JSON string': (text) => JSON.stringify(text),
  'base64 around it all': (text) => base64(utf8(text)),
};
const PEM_ONLY = {
  'no newlines': (text) => text.replaceAll('\n', ''),
  'text around it': (text) => `Bag Attributes {\n  friendlyName: café\n}\n${text}Kind regards`,
  'a JSON document': (text) =>
    JSON.stringify({ private_key: text }).replaceAll('/', '\\/').replaceAll('+', '\\u002b'),
  'a quoted mail': (text) => text.replace(/^/gm, '> '),
  'joined string literals': (text) => text.replace(/.+/g, '"$&\\n" +'),
  'URL encoding': encodeURIComponent,
  'em dashes': (text) => text.replaceAll('-----', '\u2014\u2013'),
  'a certificate first': (text) => certificatePem(other.publicKey) + text,
  'its public key after it': (text) => text + exportKey({ publicKey: keys.publicKey }, 'pem'),
  'a comment that names its marker': (text) =>
    `# the line BEGIN PRIVATE KEY must stay\n# from BEGIN CERTIFICATE on\n${text}`,
  'itself twice': (text) => text + text,
};

describe('a file as people save it', () => {
  const texts = {
    pem: secretPem,
    jwk: JSON.stringify(exportKey(keys, 'jwk'), null, 2),
    hex: `${toHex(keys.secretKey)}\n`,
    base64: base64(keys.secretKey).replace(/.{1,76}/g, '$&\n'),
  };
  test.for(Object.entries(SAVED))('with %s gives the same key', ([, save]) => {
    for (const [name, text] of Object.entries(texts))
      expect(importKey(save(text)).secretKey, name).toEqual(keys.secretKey);
  });
  test.for(Object.entries(PEM_ONLY))('PEM with %s gives the same key', ([, save]) =>
    expect(importKey(save(secretPem)).secretKey).toEqual(keys.secretKey),
  );
  test.for(['urn:a%22b', 'x%5Cy', 'BEGIN KEY'])(
    'a JWK with the kid %s gives the same key',
    (kid) => {
      expect(importKey(JSON.stringify(exportKey(keys, 'jwk', { kid }))).secretKey).toEqual(
        keys.secretKey,
      );
    },
  );
  test("a chain gives its first certificate's key", () => {
    expect(
      importKey(certificatePem(keys.publicKey) + certificatePem(other.publicKey)).publicKey,
    ).toEqual(keys.publicKey);
  });
});

describe('anything else', () => {
  const rsa = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
  const curve = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
  const locked = { cipher: 'aes-256-cbc', passphrase: 'secret' };
  const mixed = layouts(11, { secretKey: keys.secretKey, publicKey: other.publicKey });
  const jwk = exportKey(keys, 'jwk');
  const REFUSED = [
    ...['pem', 'der'].flatMap((format) => [
      ['KEY_ENCRYPTED', 'encrypted', rsa.export({ type: 'pkcs8', format, ...locked })],
      ...['pkcs8', 'pkcs1'].map((type) => ['KEY_UNSUPPORTED', 'RSA', rsa.export({ type, format })]),
      ...['pkcs8', 'sec1'].map((type) => [
        'KEY_UNSUPPORTED',
        'elliptic-curve',
        curve.export({ type, format }),
      ]),
    ]),
    ['KEY_ENCRYPTED', 'encrypted', rsa.export({ type: 'pkcs1', format: 'pem', ...locked })],
    [
      'KEY_UNSUPPORTED',
      'Ed25519',
      generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'pem' }),
    ],
    ['KEY_UNSUPPORTED', 'type "RSA"', rsa.export({ format: 'jwk' })],
    ['KEY_UNSUPPORTED', 'ML-DSA-44', { ...jwk, alg: 'ML-DSA-44' }],
    ['KEY_UNSUPPORTED', 'an SSH key', 'ssh-ed25519 AAAAC3Nz'],
    ['KEY_UNSUPPORTED', 'X509 CRL', pem('X509 CRL', [1])],
    ['KEY_UNSUPPORTED', 'look like a plain Falcon-512 key', spki(7, keys.publicKey)],
    ...[2, 3, 5, 7, 8, 10, 12, 13, 15, 17, 18, 20].map((arc) => [
      'KEY_UNSUPPORTED',
      'hybrid',
      spki(arc, concat(seeded('ECDSA', 69), keys.publicKey)),
    ]),
    [
      'KEY_UNSUPPORTED',
      'composite',
      sequence(sequence(der(6, [0x60, 0x86, 0x48, 1, 0x86, 0xfa, 0x6b, 80, 5, 1, 14])), bits([1])),
    ],
    ['KEY_UNSUPPORTED', 'signature', falcon512.sign(keys.publicKey, keys.secretKey)],
    ['KEY_UNSUPPORTED', 'FN-DSA draft', keysOf(fndsa512).secretKey],
    ...['A', 'B', 'D', 'F', 'H'].map((letter) => ['KEY_MISMATCH', 'does not match', mixed[letter]]),
    ['KEY_MISMATCH', 'does not match', { ...jwk, pub: base64(other.publicKey, 'base64url') }],
    ['INVALID_KEY', 'Falcon-512 key', spki(14, keys.publicKey)],
    ['INVALID_KEY', 'NTRU equation', pkcs8(11, flipped(keys.secretKey, -1))],
    ['KEY_AMBIGUOUS', 'several different', secretPem + exportKey(other, 'pem')],
    ['KEY_AMBIGUOUS', 'set of 2', { keys: [jwk, jwk] }],
    [
      'KEY_FILE_MALFORMED',
      'no END line',
      certificatePem(other.publicKey) + secretPem.slice(0, -40),
    ],
    ['KEY_FILE_MALFORMED', 'no END line', secretPem.slice(0, -40)],
    ['KEY_FILE_MALFORMED', 'cut short', secretPem.split('\n').toSpliced(5, 1).join('\n')],
    ['KEY_FILE_MALFORMED', 'not valid base64', secretPem.replace('MII', 'M!I')],
    ['KEY_FILE_MALFORMED', 'bytes follow', concat(spki(11, keys.publicKey), [0])],
    [
      'KEY_FILE_MALFORMED',
      'no algorithm parameters',
      sequence(algorithm(11, integer(1)), bits(keys.publicKey)),
    ],
    ['KEY_FILE_MALFORMED', 'is not valid JSON', JSON.stringify(jwk).replace(',', '')],
    ['KEY_FILE_MALFORMED', 'read as text', Buffer.from(keys.secretKey).toString()],
    ['KEY_FILE_MALFORMED', 'if it is a seed', toHex(seeded('seed', 32))],
    ['KEY_FILE_MALFORMED', 'empty', new Uint8Array()],
    ['KEY_FILE_MALFORMED', 'limit of 32 levels', `${'{"a":'.repeat(10000)}1${'}'.repeat(10000)}`],
    ['KEY_UNSUPPORTED', 'other DER', range(5000).reduce((inner) => sequence(inner), sequence())],
    ['KEY_FILE_TOO_LARGE', 'limit', new Uint8Array(MAX_KEY_FILE_SIZE + 1)],
    ['KEY_FILE_TOO_LARGE', '64 PEM blocks', secretPem.repeat(65)],
  ];

  test.for(REFUSED)('is refused with %s: %s', ([code, cause, input]) => {
    const error = thrown(() => importKey(input));
    expect(error).toMatchObject({ code, message: expect.stringContaining(cause) });
    expect(error.message).not.toMatch(/[\w+/]{24}/);
  });

  // A pattern that backtracked would take minutes on these.
  test.for([
    ' ',
    '"',
    '" ',
    '\\',
    '-',
    'BEGIN ',
    '-----BEGIN A ',
    '\n',
    '>\n',
    '#',
    '=',
    'a',
    '\0',
    '%2',
  ])('is refused at the size limit when it is all %o', { timeout: 20_000 }, (unit) => {
    const text = `x${unit.repeat(Math.floor((MAX_KEY_FILE_SIZE - 2) / unit.length))}x`;
    for (const input of [text, utf8(text)])
      expect(thrown(() => importKey(input))).toBeInstanceOf(FalconError);
  });

  test('is a TypeError if it has the wrong type', () => {
    for (const call of [
      () => importKey(5),
      () => importKey(new ArrayBuffer(9)),
      () => exportKey(keys, 'ssh'),
      () => exportKey({}, 'pem'),
      () => exportKey(keys, 'pem', { layout: 'x' }),
      () => exportKey(keys, 'jwk', { alg: 'Falcon-1024' }),
    ]) {
      expect(call).toThrow(TypeError);
    }
    expect(thrown(() => exportKey({ ...keys, publicKey: other.publicKey }, 'pem')).code).toBe(
      'KEY_MISMATCH',
    );
  });
});
