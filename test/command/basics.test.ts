import { mkdirSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { falcon512, falcon512ct, falcon1024 } from 'falcon-simd';
import { importKey, thumbprint } from 'falcon-simd/keys';
import { expect, test } from 'vitest';
import { attempt } from '../../tools/process.ts';
import { toHex } from '../support/bytes.ts';
import {
  CLI,
  command,
  cwd,
  data,
  inFreshFolder,
  jsonOf,
  keys,
  read,
  statusOf,
  write,
} from '../support/command.ts';
import { needs } from '../support/needs.ts';
import { keysOf } from '../support/schemes.ts';

inFreshFolder();

test.for([
  '',
  '--scheme falcon1024 --format der --layout oqs',
  '--format jwk',
  '--format raw',
  '--format hex',
  '--format base64',
])('makes a key, signs and verifies: %s', async (flags) => {
  expect(await statusOf(`keygen --out new ${flags}`.trim())).toBe(0);
  expect([statSync(join(cwd, 'new.key')).mode & 0o777, importKey(read('new.pub'))]).toEqual([
    0o600,
    { ...importKey(read('new.key')), kind: 'public', secretKey: undefined },
  ]);
  expect([
    await statusOf('sign --key new.key data'),
    await statusOf('verify --key new.pub data'),
    await statusOf('verify --key k.pub data'),
  ]).toEqual([0, 0, 1]);
  write('data', data.subarray(1));
  expect(await command('verify --key new.pub data')).toMatchObject({
    status: 1,
    text: expect.stringContaining('BAD signature'),
  });
  expect(readdirSync(cwd).sort()).toEqual([
    'data',
    'data.sig',
    'k.key',
    'k.pub',
    'new.key',
    'new.pub',
  ]);
});

test.for(['falcon512buff', 'fndsa1024-2026-07'])('binds a context in %s', async (scheme) => {
  await command(`keygen --out f --scheme ${scheme}`);
  await command(`sign -k f.key --context café data`);
  const verify = (context) =>
    statusOf(`verify -k f.pub --scheme ${scheme} --context ${context} data`);
  expect([await verify('café'), await verify('cafe')]).toEqual([0, 1]);
  expect(await command(`sign -k f.key --scheme ${scheme} --prehash SHA-256 data`)).toMatchObject({
    status: 3,
    text: expect.stringContaining('32 bytes'),
  });
  expect(await statusOf(`keygen --out g --scheme ${scheme} --format der`)).toBe(2);
  // A key serves one framing only.
  expect([
    await statusOf('sign -k f.key --scheme falcon512 data'),
    await statusOf(`sign -k k.key --scheme ${scheme} data`),
  ]).toEqual([3, 3]);
});

test('reads standard input and writes standard output', async () => {
  const { stdout } = await command('sign -k k.key', data);
  expect(falcon512.verify(stdout, data, keys.publicKey)).toBe(true);
  write('sig', stdout);
  expect([
    await statusOf('verify -k k.pub -s sig', data),
    await statusOf('verify -k k.pub -s - data', stdout),
    await statusOf('verify -k - -s sig data', read('k.pub')),
  ]).toEqual([0, 0, 0]);
});

test('takes any signature format, binary or text', async () => {
  const signature = falcon512.sign(data, keys.secretKey);
  const sealed = falcon512.attached.seal(data, keys.secretKey);
  const forms = [
    falcon512ct.sign(data, keys.secretKey),
    toHex(signature),
    Buffer.from(`\ufeff${Buffer.from(signature).toString('base64')}\r\n`, 'utf16le'),
    sealed,
  ];
  for (const form of forms) {
    write('data.sig', form);
    expect(await statusOf('verify -k k.key data')).toBe(0);
  }
  expect([
    await statusOf('verify -k k.pub --attached data.sig'),
    await statusOf('verify -k k.pub --attached data'),
  ]).toEqual([0, 1]);
  write('data.sig', forms[0]);
  expect(await statusOf('verify -k k.pub --scheme falcon512 data')).toBe(1);
});

test('never overwrites a key or other data without --force', async () => {
  const before = read('k.key');
  symlinkSync('nowhere', join(cwd, 'link.key'));
  write('half.pub', 'mine');
  for (const line of [
    'keygen --out k',
    'keygen --out link',
    'keygen --out half',
    'sign -k k.key data --out k.pub',
  ]) {
    expect(await command(line)).toMatchObject({
      status: 3,
      text: expect.stringContaining('--force'),
    });
  }
  expect([
    await statusOf('sign -k k.key data --out ./k.key --force'),
    await statusOf('sign -k k.key data --out data --force'),
  ]).toEqual([2, 2]);
  mkdirSync(join(cwd, 'k2.pub'));
  write('k2.key', before);
  expect(await statusOf('keygen --out k2 --force')).toBe(3);
  expect([read('k.key'), read('k2.key'), readdirSync(cwd).sort()]).toEqual([
    before,
    before,
    ['data', 'half.pub', 'k.key', 'k.pub', 'k2.key', 'k2.pub', 'link.key'],
  ]);
  expect([
    await statusOf('sign -k k.key data'),
    await statusOf('sign -k k.key data'),
    await statusOf('keygen --out k --force'),
  ]).toEqual([0, 0, 0]);
  expect([read('k.key').equals(before), statSync(join(cwd, 'k.key')).mode & 0o777]).toEqual([
    false,
    0o600,
  ]);
});

test.for([
  ['frobnicate', 2, 'no command'],
  ['sign data', 2, '--key is missing'],
  ['sign -k k.key --bogus', 2, '--bogus'],
  ['sign -k k.key data data', 2, 'one file'],
  ['sign -k k.key --context x data', 2, 'has no --context'],
  ['sign -k - -', 2, 'only one input'],
  ['keygen --out x --scheme rsa', 2, 'must be one of'],
  ['verify -k k.pub', 2, '--signature is missing'],
  ['sign -k k.pub data', 3, 'this is a public key'],
  ['sign -k k.key --scheme falcon1024 data', 3, 'this is a Falcon-512 key'],
  ['sign -k k.key missing', 3, 'no such file'],
  ['sign -k k.key . --out x', 3, 'directory'],
  ['sign -k /dev/zero data', 3, 'too large'],
  ['keygen --out missing/x', 3, 'cannot write'],
  ['verify -k k.pub data', 3, '"data.sig"'],
  ['verify -k k.pub -s k.pub data', 1, 'BAD'],
  ['inspect data', 3, 'not a Falcon key or signature'],
  ['--help', 0, 'Exit status'],
])('%s exits with %d', async ([line, status, cause]) => {
  expect(await command(line)).toMatchObject({ status, text: expect.stringContaining(cause) });
});

test('speaks JSON, also of failures', async () => {
  const { signature } = await jsonOf('sign -k k.key data --format base64');
  expect(read('data.sig').toString().trim()).toBe(signature);
  expect(await jsonOf('verify -k k.pub data')).toEqual({
    valid: true,
    scheme: 'falcon512',
    file: 'data',
  });
  expect(await jsonOf('inspect data.sig')).toMatchObject({
    kind: 'signature',
    degree: 512,
    format: 'compressed',
  });
  expect(await jsonOf('inspect k.key')).toEqual({
    kind: 'secret',
    degree: 512,
    encoding: 'round3',
    thumbprint: thumbprint(keys),
  });
  write('large.pub', keysOf(falcon1024).publicKey);
  expect(await jsonOf('verify -k large.pub data')).toMatchObject({
    valid: false,
    reason: expect.stringContaining('is for Falcon-512'),
  });
  expect([(await jsonOf('sign')).error.code, (await jsonOf('inspect missing')).error.code]).toEqual(
    ['USAGE', 'ENOENT'],
  );
});

test('shows a file name as text', async () => {
  const name = 'a\x1b[2J\x9b\nGood signature\u202e';
  write(name, 'x');
  for (const args of [
    ['sign', '-k', 'k.key', name],
    ['inspect', name, '--json'],
    ['inspect', `${name}x`],
    [name],
  ]) {
    expect((await command(args)).text).toMatch(/^[ -~]+\n(Run .*\n)?$/);
  }
});

test('draws a progress bar on a terminal only', async (context) => {
  needs(context, 'script');
  truncateSync(join(cwd, 'data'), 3e8);
  const onTerminal = await attempt(
    ['script', '-qec', `"${process.execPath}" "${CLI}" sign -k k.key data`, '/dev/null'],
    { cwd },
  );
  expect(onTerminal.stdout.toString()).toMatch(/\[#+\.+\] \d+% {2}\d+ MB of 300 MB.*Signed/s);
  expect((await command('verify -k k.pub data')).text).toBe('Good signature on "data"\n');
});

test('opens a signed message that has the length of a key, or looks like text', async () => {
  const text = Buffer.from('Привет мир hello world and more words '.repeat(40), 'utf16le');
  for (const sealed of [
    falcon512ct.attached.seal(data.subarray(0, 472), keys.secretKey),
    falcon512.attached.seal(text, keys.secretKey),
  ]) {
    write('sealed', sealed);
    expect(await statusOf('verify -k k.pub --attached sealed')).toBe(0);
  }
});

test('keeps a file that only parses as a signature, and one that is its standard input', async () => {
  write('note', 'You owe me money. '.repeat(50).slice(0, 809));
  expect([
    await statusOf('sign -k k.key data -o note'),
    await statusOf('sign -k k.key data -o /dev/stdout'),
  ]).toEqual([3, 2]);
  const inShell = async (line) =>
    (await attempt(['sh', '-c', `"$0" "$1" ${line}`, process.execPath, CLI], { cwd })).status;
  expect([
    await inShell('sign -k - data -o k.key --force <k.key'),
    await inShell('sign -k k.key -o x <.'),
  ]).toEqual([2, 3]);
  expect([
    await inShell('sign -k k.key -o x <data'),
    await statusOf('verify -k k.pub -s x data'),
  ]).toEqual([0, 0]);
});
