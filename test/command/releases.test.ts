// Signing a release: many files, manifests, trusted keys and attached messages.
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { falcon512, falcon1024 } from 'falcon-simd';
import { falcon1024det, toConstantTime } from 'falcon-simd/algorand';
import { createKeySet } from 'falcon-simd/jws';
import { exportKey, thumbprint } from 'falcon-simd/keys';
import { expect, test } from 'vitest';
import { concat, flipped, sha256, utf8 } from '../support/bytes.ts';
import {
  command,
  cwd,
  data,
  inFreshFolder,
  jsonOf,
  keys,
  listing,
  read,
  shell,
  statusOf,
  write,
} from '../support/command.ts';
import { keysOf } from '../support/schemes.ts';

inFreshFolder();
const other = keysOf(falcon1024);
const publicPem = ({ publicKey }) => exportKey({ publicKey }, 'pem');
const print = thumbprint(keys);

test('reports every file, names the key, and fails if any does', async () => {
  for (const name of ['a', 'b', 'c']) write(name, name);
  expect(await command('sign --quiet --key k.key a b c')).toMatchObject({ status: 0, text: '' });
  expect(
    (await command('verify --key k.pub a b c')).text.match(
      new RegExp(`"k.pub", thumbprint ${print}`, 'g'),
    ),
  ).toHaveLength(3);
  expect(await command('verify --quiet --key k.pub a b c')).toMatchObject({ status: 0, text: '' });
  rmSync(join(cwd, 'a.sig'));
  expect(await statusOf('verify --key k.pub a b c')).toBe(3);
  write('b', 'changed');
  const { status, text } = await command('verify --key k.pub a b c');
  expect([status, text]).toEqual([
    1,
    expect.stringMatching(
      /BAD signature on "b".*Good signature on "c".*2 of 3 files FAILED.*a\.sig/s,
    ),
  ]);
  expect(await jsonOf('verify --key k.pub a b c')).toMatchObject({
    valid: false,
    files: [
      { error: { code: 'ENOENT' } },
      { valid: false },
      { valid: true, key: 'k.pub', thumbprint: print },
    ],
  });
});

test('trusted keys come as files, as a folder, as PEM blocks or as a JWK Set', async () => {
  await command('sign --key k.key data');
  write('keys/old.pub', publicPem(other));
  write('keys/new.pub', publicPem(keys));
  write('both.pem', publicPem(other) + publicPem(keys));
  write('set.json', JSON.stringify(createKeySet([other, keys])));
  for (const [trusted, key] of [
    ['keys/old.pub --trusted k.pub', 'k.pub'],
    ['keys', 'keys/new.pub'],
    ['both.pem', 'both.pem'],
    ['set.json', 'set.json'],
  ])
    expect(await jsonOf(`verify --trusted ${trusted} data`)).toMatchObject({
      valid: true,
      key,
      thumbprint: print,
    });
  expect(await statusOf('verify --trusted keys/old.pub data')).toBe(1);
});

test('a key comes from the environment, in any text form', async () => {
  for (const KEY of [
    exportKey(keys, 'pem'),
    Buffer.from(keys.secretKey).toString('base64'),
    JSON.stringify(exportKey(keys, 'jwk')),
  ])
    expect([
      await statusOf('sign --key-env KEY data', '', { env: { KEY } }),
      await statusOf('verify --key k.pub data'),
    ]).toEqual([0, 0]);
  expect(await statusOf('sign --key-env UNSET_VARIABLE data')).toBe(2);
});

test('sha256sum reads a manifest, whatever its names are', async () => {
  const names = [
    'plain',
    'with space',
    'new\nline',
    'back\\slash',
    '-',
    'sub/zoë',
    '\x1b[31mred',
    '*star',
  ];
  for (const name of names) write(`out/${name}`, name);
  expect(
    await statusOf([
      'sign',
      '--key',
      'k.key',
      '--manifest',
      'out/SUMS',
      ...names.map((name) => `out/${name}`),
    ]),
  ).toBe(0);
  expect((await shell('cd out && sha256sum --strict -c SUMS')).text.match(/: OK/g)).toHaveLength(
    names.length,
  );
  const good = await command('verify --key k.pub --manifest out/SUMS');
  expect([good.status, good.text.trim().split('\n').length, good.text.includes('\x1b')]).toEqual([
    0,
    1 + names.length,
    false,
  ]);
  write('out/plain', 'changed');
  expect(await command('verify --quiet --key k.pub --manifest out/SUMS')).toMatchObject({
    status: 1,
    text: '"plain": BAD, it is not the file that was signed\n1 of 8 files FAILED\n',
  });
  write('out/SUMS', `${sha256('changed')}  plain\n`);
  expect(await command('verify --key k.pub --manifest out/SUMS')).toMatchObject({
    status: 1,
    text: expect.not.stringContaining('plain'),
  });
});

test.for(['', '--tag', '--binary'])('takes the list of sha256sum %s, once signed', async (flag) => {
  expect(
    await shell(
      `sha256sum ${flag} data | sed 's/$/\\r/' > SUMS && falcon sign -q -k k.key SUMS && falcon verify -k k.pub --manifest SUMS`,
    ),
  ).toMatchObject({ status: 0, text: expect.stringContaining('"data": OK') });
});

test('no name of a manifest leads outside its folder', async () => {
  mkdirSync(join(cwd, 'out'));
  symlinkSync('../data', join(cwd, 'out/link'));
  symlinkSync('..', join(cwd, 'out/up'));
  const names = ['../data', join(cwd, 'data'), 'link', 'up/data', '..\\data', 'C:data'];
  write('out/SUMS', names.map((name) => `${sha256(data)}  ${name}\n`).join(''));
  await command('sign --key k.key out/SUMS');
  const { status, text } = await command('verify --key k.pub --manifest out/SUMS');
  expect([status, text.match(/leads outside/g).length, text.includes(': OK')]).toEqual([
    3,
    names.length,
    false,
  ]);
  for (const file of ['data', 'out/link'])
    expect(await statusOf(`sign --key k.key --manifest out/NEW ${file}`)).toBe(2);
});

test.for(['raw', 'hex', 'base64'])(
  'an attached message in %s comes out only if it is valid',
  async (format) => {
    expect(await statusOf(`sign --key k.key --attached --format ${format} data`)).toBe(0);
    expect(await statusOf('verify --key k.pub --attached data.signed --out copy')).toBe(0);
    const piped = await command('verify --key k.pub --attached data.signed --out -');
    expect([sha256(read('copy')), sha256(piped.stdout)]).toEqual([sha256(data), sha256(data)]);
    write('other.pub', publicPem(keysOf(falcon512, 'other')));
    const refused = await command('verify --key other.pub --attached data.signed --out forged');
    expect([refused.status, listing().includes('forged')]).toEqual([1, false]);
  },
);

test('the text inside a signature must be the file', async () => {
  write('note', 'pay alice');
  const sealed = falcon512.attached.seal(utf8('pay alice'), keys.secretKey);
  write('note.sig', sealed);
  expect(await statusOf('verify --key k.pub note')).toBe(0);
  write('note.sig', flipped(sealed, 44));
  expect(await command('verify --key k.pub note')).toMatchObject({
    status: 1,
    text: expect.stringContaining('message of its own'),
  });
});

test("signs as Algorand does, and verifies other programs' forms", async () => {
  write('a.key', exportKey(other, 'pem'));
  expect(await statusOf('sign --key a.key --scheme falcon1024det data')).toBe(0);
  const signature = falcon1024det.sign(data, other.secretKey);
  expect(new Uint8Array(read('data.sig'))).toEqual(signature);
  const plain = falcon512.sign(data, keys.secretKey, { entropy: new Uint8Array(32) });
  const zeros = (size) => new Uint8Array(size - plain.length);
  for (const [key, encoding, bytes] of [
    ['a.key', 'algorand', signature],
    ['a.key', 'algorand', toConstantTime(signature)],
    ['k.pub', 'falcon-rust', concat([0x59], plain.subarray(1), zeros(666))],
    [
      'k.pub',
      'length-prefixed',
      concat([plain.length & 255, plain.length >> 8], plain, zeros(1330)),
    ],
  ]) {
    write('data.sig', bytes);
    expect([
      await statusOf(`verify --key ${key} data`),
      await jsonOf('inspect data.sig'),
    ]).toMatchObject([0, { kind: 'signature', encoding }]);
    expect(falcon512.verify(bytes, data, keys.publicKey, { format: 'any' })).toBe(false);
  }
  write('data.sig', concat(plain, zeros(688)));
  for (const line of ['verify --key k.pub data', 'inspect data.sig'])
    expect(await command(line)).toMatchObject({
      status: line[0] === 'v' ? 1 : 3,
      text: expect.stringContaining('trailing zeros'),
    });
});

test('each command has help of its own', async () => {
  const names = [...(await command('--help')).text.matchAll(/^ {2}falcon-simd (\S+)/gm)].map(
    ([, name]) => name,
  );
  expect(names).toHaveLength(9);
  for (const name of names)
    expect((await command(`${name} --help`)).text.match(/^ {2}falcon-simd \S+/gm)).toEqual([
      `  falcon-simd ${name}`,
    ]);
});

test('a path with .. after a symbolic link names the file that the system opens', async () => {
  for (const name of ['real/sub/keep', 'real/x', 'top/x']) write(name, name);
  symlinkSync('../real/sub', join(cwd, 'top/link'));
  expect(await statusOf('sign --key k.key --manifest LIST top/link/../x')).toBe(0);
  expect(read('LIST').toString()).toBe(`${sha256(utf8('real/x'))}  real/x\n`);
  expect(await statusOf('sign --key k.key --manifest real/LIST real/x')).toBe(0);
  write('top/x', 'real/x');
  write('real/x', 'tampered');
  expect(await statusOf('verify --key k.pub --manifest top/link/../LIST')).toBe(1);
});

test('a colon in a name is no drive here', async () => {
  write('c:d.txt', 'text');
  expect([
    await statusOf('sign --key k.key --manifest LIST c:d.txt'),
    await statusOf('verify --key k.pub --manifest LIST'),
  ]).toEqual([0, 0]);
});

test("a trusted set's other algorithms are skipped, and a second key needs its own flag", async () => {
  write(
    'set.json',
    JSON.stringify({
      keys: [{ kty: 'AKP', alg: 'ML-DSA-44', pub: 'AAAA' }, ...createKeySet([keys]).toJSON().keys],
    }),
  );
  await command('sign --key k.key data');
  expect(await statusOf('verify --trusted set.json data')).toBe(0);
  expect(await command('verify --trusted set.json k.pub data')).toMatchObject({
    status: 3,
    text: expect.stringContaining('repeat --trusted'),
  });
});

test('convert writes no plain key when it was given a passphrase that it has no use for', async () => {
  const before = listing();
  expect([
    await statusOf('convert --key k.key --out new.key --passphrase-env P', '', {
      env: { P: 'words' },
    }),
    listing(),
  ]).toEqual([2, before]);
});
