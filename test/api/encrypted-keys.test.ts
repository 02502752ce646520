import { createCipheriv, createDecipheriv, pbkdf2Sync } from 'node:crypto';
import { falcon512 } from 'falcon-simd';
import { decryptKey, encryptKey, exportKey, importKey, MAX_ITERATIONS } from 'falcon-simd/keys';
import { afterEach, expect, test, vi } from 'vitest';
import { concat, flipped, hex, range, seeded, utf8 } from '../support/bytes.ts';
import { der, octets, pem, sequence } from '../support/der.ts';
import { keysOf, thrown } from '../support/schemes.ts';

const keys = keysOf(falcon512);
const [plain, imported] = [exportKey(keys, 'der'), importKey(keys.secretKey)];
const PASSPHRASE = 'corrèct 🐎';
const oid = (digits) => der(6, hex(digits));
const HASHES = { sha1: '07', sha224: '08', sha256: '09', sha384: '0a', sha512: '0b' };
const CIPHERS = { 128: '02', 192: '16', 256: '2a' };

/** By RFC 8018, with Node's own cipher. */
function locked({
  hash = 'sha256',
  bits = 256,
  count = [5],
  salt = seeded('salt', 8),
  iv = seeded('iv', 16),
  body = undefined,
} = {}) {
  const cipher = createCipheriv(
    `aes-${bits}-cbc`,
    pbkdf2Sync(PASSPHRASE, salt, 5, bits / 8, hash),
    iv,
  );
  const mac = hash === 'sha1' ? [] : [sequence(oid(`2a864886f70d02${HASHES[hash]}`), der(5))];
  const derivation = sequence(
    oid('2a864886f70d01050c'),
    sequence(octets(salt), der(2, count), ...mac),
  );
  const encryption = sequence(oid(`6086480165030401${CIPHERS[bits]}`), octets(iv));
  return sequence(
    sequence(oid('2a864886f70d01050d'), sequence(derivation, encryption)),
    octets(body ?? concat(cipher.update(plain), cipher.final())),
  );
}
const codeOf = (promise) =>
  promise.then(
    () => 'ok',
    (error) => error.code ?? error.name,
  );
afterEach(() => vi.restoreAllMocks());

test('writes PBES2 with 600,000 iterations of HMAC-SHA-256, and AES-256-CBC', async () => {
  const [text, again] = await Promise.all(
    [1, 2].map(() => encryptKey(keys, PASSPHRASE, { layout: 'oqs' })),
  );
  const file = Buffer.from(text.replace(/-.*-/g, ''), 'base64');
  const [salt, iv, body] = [file.subarray(36, 52), file.subarray(86, 102), file.subarray(106)];
  expect(text).toBe(
    pem('ENCRYPTED PRIVATE KEY', locked({ count: [0x09, 0x27, 0xc0], salt, iv, body })),
  );
  const cipher = createDecipheriv(
    'aes-256-cbc',
    pbkdf2Sync(PASSPHRASE, salt, 600_000, 32, 'sha256'),
    iv,
  );
  expect(concat(cipher.update(body), cipher.final())).toEqual(
    exportKey(keys, 'der', { layout: 'oqs' }),
  );
  expect([await decryptKey(text, utf8(PASSPHRASE)), again === text]).toEqual([imported, false]);
  expect(thrown(() => importKey(text))).toMatchObject({
    code: 'KEY_ENCRYPTED',
    message: expect.stringContaining('decryptKey'),
  });
});

test('reads the usual hashes and key sizes, and files as people save them', async () => {
  const text = pem('ENCRYPTED PRIVATE KEY', locked());
  const files = [
    ...['sha1', 'sha256', 'sha384', 'sha512'].flatMap((hash) =>
      [128, 192, 256].map((bits) => locked({ hash, bits })),
    ),
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\\n'),
    Buffer.from(`\ufeff${text}`, 'utf16le'),
    Buffer.from(text).toString('base64'),
    plain,
  ];
  for (const file of files) expect(await decryptKey(file, PASSPHRASE)).toEqual(imported);
});

test('every wrong passphrase has its own code, even one that passes the padding', async () => {
  const file = locked();
  expect(
    new Set(await Promise.all(range(2000).map((i) => codeOf(decryptKey(file, `${i}`))))),
  ).toEqual(new Set(['KEY_PASSPHRASE']));
});

test('a damaged file gives the key or a FalconError', async () => {
  const file = locked();
  for (const at of range(file.length).filter((i) => i < 110 || i % 37 === 0)) {
    const result = await decryptKey(flipped(file, at), PASSPHRASE).catch((error) => error);
    if (result.name !== 'FalconError') expect(result, `byte ${at}`).toEqual(imported);
  }
});

test('too many iterations, and what WebCrypto lacks, are refused before any work', async () => {
  const work = vi.spyOn(crypto.subtle, 'deriveKey');
  const counts = [
    hex((MAX_ITERATIONS + 1).toString(16).padStart(8, '0')),
    new Uint8Array(200).fill(0x7f),
    [0],
    [0x80],
  ];
  const files = [...counts.map((count) => locked({ count })), locked({ hash: 'sha224' })];
  expect(await Promise.all(files.map((file) => codeOf(decryptKey(file, PASSPHRASE))))).toEqual([
    'KEY_UNSUPPORTED',
    'KEY_UNSUPPORTED',
    'KEY_FILE_MALFORMED',
    'KEY_FILE_MALFORMED',
    'KEY_UNSUPPORTED',
  ]);
  expect(work).not.toHaveBeenCalled();
});

test('refuses what would protect nothing', async () => {
  expect(
    await Promise.all(
      [
        encryptKey(keys, ''),
        encryptKey(keys, undefined),
        encryptKey({ publicKey: keys.publicKey }, 'a'),
      ].map(codeOf),
    ),
  ).toEqual(['INVALID_LENGTH', 'TypeError', 'TypeError']);
});
