// Keys at rest, and keys that must never reach a message.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { decryptKey, exportKey, importKey } from 'falcon-simd/keys';
import { expect, test } from 'vitest';
import { toHex } from '../support/bytes.ts';
import {
  CLI,
  command,
  cwd,
  inFreshFolder,
  jsonOf,
  keys,
  listing,
  read,
  statusOf,
  write,
} from '../support/command.ts';
import { needs } from '../support/needs.ts';

inFreshFolder();
const env = { env: { PASS: 'corrèct horse', WRONG: 'battery staple' } };

test.for(['falcon512', 'falcon1024det', 'falcon512buff', 'fndsa512-2026-07'])(
  'a %s key can be encrypted, and then needs its passphrase',
  async (scheme) => {
    expect(
      await statusOf(`keygen --out e --scheme ${scheme} --encrypt --passphrase-env PASS`, '', env),
    ).toBe(0);
    expect(`${read('e.key')}`).toMatch(/^-----BEGIN ENCRYPTED /);
    expect(await jsonOf('sign --key e.key --passphrase-env WRONG data', env)).toMatchObject({
      error: { code: 'KEY_PASSPHRASE' },
    });
    expect(
      await statusOf(`sign --key e.key --scheme ${scheme} --passphrase-env PASS data`, '', env),
    ).toBe(0);
    expect(await jsonOf('verify --key e.pub data')).toMatchObject({ valid: true, scheme });
    expect((await command('pubkey --key e.key --passphrase-env PASS', '', env)).stdout).toEqual(
      read('e.pub'),
    );
  },
);

test('convert changes the format, the layout and the passphrase, and never its input', async () => {
  for (const [flags, expected] of [
    ['--format der --layout oqs', exportKey(keys, 'der', { layout: 'oqs' })],
    ['--format raw', keys.secretKey],
    ['--oid legacy', exportKey(keys, 'pem', { oid: 'legacy' })],
  ]) {
    expect(await statusOf(`convert --key k.key --out c --force ${flags}`)).toBe(0);
    expect([read('c'), statSync(join(cwd, 'c')).mode & 0o777]).toEqual([
      Buffer.from(expected),
      0o600,
    ]);
  }
  await command('convert --key k.key --out one --encrypt --passphrase-env WRONG', '', env);
  await command(
    'convert --key one --out two --encrypt --passphrase-env WRONG --new-passphrase-env PASS',
    '',
    env,
  );
  expect((await decryptKey(read('two'), env.env.PASS)).secretKey).toEqual(keys.secretKey);
  expect([
    await statusOf('convert --key k.key --out k.key --force'),
    await statusOf('convert --key k.key --out -'),
  ]).toEqual([2, 2]);
  expect(importKey((await command('pubkey --key k.key --format jwk')).stdout)).toMatchObject({
    kind: 'public',
    publicKey: keys.publicKey,
  });
});

/** Runs the command on a terminal, and types each answer once its prompt has appeared. */
async function atTerminal(line, answers) {
  const child = spawn('script', ['-qec', `"$NODE" "$CLI" ${line}`, '/dev/null'], {
    cwd,
    env: { ...process.env, NODE: process.execPath, CLI },
  });
  let screen = '';
  child.stdout.on('data', (chunk) => {
    screen += chunk;
    if (screen.endsWith(': ') && answers.length > 0) child.stdin.write(answers.shift());
  });
  const [status] = await once(child, 'close');
  return { status, screen };
}

test('the prompt does not echo, asks twice for a new passphrase, and can be interrupted', async (context) => {
  needs(context, 'script');
  for (const answers of [['sesame\r', 'sesamy\r'], ['ses\x03'], ['\r', '\r']])
    expect([(await atTerminal('keygen --out e --encrypt', answers)).status, listing()]).toEqual([
      3,
      ['data', 'k.key', 'k.pub'],
    ]);
  const runs = [
    await atTerminal('keygen --out e --encrypt', ['sesame\r', 'sesame\r']),
    await atTerminal('sign --key e.key --out data.sig < data', ['sesamx\x7fe\r']),
  ];
  expect(runs).toEqual(Array(2).fill({ status: 0, screen: expect.not.stringContaining('sesam') }));
  expect(await statusOf('verify --key e.pub data')).toBe(0);
});

const base64 = Buffer.from(keys.secretKey).toString('base64');

test.for([
  ['base64', base64],
  ['PEM', exportKey(keys, 'pem')],
  ['a JWK', JSON.stringify(exportKey(keys, 'jwk'))],
  ['hex', toHex(keys.secretKey)],
  ['a seed', toHex(keys.secretKey.subarray(1, 33))],
])('%s in any argument is not echoed', async ([, secret]) => {
  const runs = [...secret.matchAll(/[\w+/]{12}/g)].map(([run]) => run);
  const lines = [
    [secret],
    ['sign', secret],
    ['sign', '--key', secret, 'data'],
    ['sign', `--key=${secret}`, 'data', '--json'],
    ['sign', `--key-env=${secret}`, 'data'],
    ['sign', `--${secret}`],
    ['sign', '-k', 'k.key', `--scheme=${secret}`, 'data'],
    ['sign', '-k', 'k.key', `--passphrase=${secret}`, 'data'],
    ['sign', '-k', 'k.key', '--json', '--', 'data', secret],
    ['verify', `--trusted=${secret}`, 'data'],
    ['verify', '-k', 'k.pub', `--signature=${secret}`, 'data'],
    ['pubkey', `--key=${secret}`],
    ['inspect', '--', secret],
  ];
  for (const line of lines) {
    const { status, text } = await command(line);
    expect(
      [status >= 2, runs.filter((run) => text.includes(run))],
      line.join(' ').slice(0, 30),
    ).toEqual([true, []]);
  }
});

test('a damaged key file is not quoted', async () => {
  write('bad.key', `{"kty":"AKP","priv":"${base64}" oops}`);
  const { status, text } = await command('sign --key bad.key data');
  expect([status, text.includes(base64.slice(-20)), text.includes(base64.slice(0, 20))]).toEqual([
    3,
    false,
    false,
  ]);
});
