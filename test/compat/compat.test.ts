// What has been released stays. docs/contributing.md says how these files may change.
import { readFileSync } from 'node:fs';
import { verifyJwt } from 'falcon-simd/jws';
import { decryptKey, importKey } from 'falcon-simd/keys';
import { describe, expect, test } from 'vitest';
import { run } from '../../tools/process.ts';
import { hex, toHex } from '../support/bytes.ts';
import { optionsOf, schemes } from '../support/schemes.ts';
import released from './released.json' with { type: 'json' };
import { commandSurface, headerSurface, typeScriptSurface } from './surface.ts';

const surfaces = {
  typescript: await typeScriptSurface(),
  header: headerSurface(),
  command: commandSurface((await run([process.execPath, 'dist/esm/cli.js', '--help'])).toString()),
};

const missingFrom = (current, snapshot) => snapshot.filter((line) => !current.includes(line));

describe.each(Object.entries(surfaces))('the %s surface', (name, current) => {
  const snapshot = readFileSync(new URL(`${name}.txt`, import.meta.url), 'utf8')
    .trimEnd()
    .split('\n');

  test('keeps all that was released', () =>
    expect(missingFrom(current, snapshot), 'this would break users').toEqual([]));
  test('has all its additions in the snapshot', () =>
    expect(missingFrom(snapshot, current), `add these lines to ${name}.txt`).toEqual([]));
});

test.for([
  ['FSIMD_ERROR_STATE = 16', 'FSIMD_ERROR_STATE = 20'],
  ['bool external_mu;', 'int external_mu;'],
  ['fsimd_wipe(void *memory, size_t size)', 'fsimd_wipe(void *memory)'],
])('a header with %s changed would show', ([from, to]) => {
  const changed = headerSurface((text) => text.replace(from, to));
  expect(missingFrom(changed, surfaces.header)).toEqual([
    expect.stringContaining(from.replace(';', '')),
  ]);
});

describe.each(released.signatures)('$scheme, from sampler version $samplerVersion', (fixture) => {
  const scheme = schemes[fixture.scheme];
  const [seed, message, entropy, signature] = ['seed', 'message', 'entropy', 'signature'].map(
    (field) => hex(fixture[field]),
  );
  const keys = {
    publicKey: hex(released.keys[fixture.key].publicKey),
    secretKey: hex(released.keys[fixture.key].secretKey),
  };

  test('gives its key for the seed, and loads that key', () => {
    expect([scheme.keygen(seed), scheme.getPublicKey(keys.secretKey)]).toEqual([
      keys,
      keys.publicKey,
    ]);
  });

  test('verifies the signature', () =>
    expect(scheme.verify(signature, message, keys.publicKey, optionsOf(fixture))).toBe(true));

  test('gives the same signature for the entropy', () => {
    const sampler = fixture.samplerVersion === 1 ? undefined : fixture.samplerVersion;
    expect(
      scheme.sign(message, keys.secretKey, { entropy, sampler, ...optionsOf(fixture) }),
    ).toEqual(signature);
  });
});

test('stored key files, tokens and sealed messages still open', async () => {
  const [publicKey, secretKey] = Object.values(released.keys.falcon512).map(hex);
  for (const file of released.keyFiles) expect(importKey(file).secretKey).toEqual(secretKey);
  expect((await verifyJwt(released.token, { publicKey })).payload).toEqual({ sub: 'alice' });
  expect(toHex(schemes.falcon512.attached.open(hex(released.sealed), publicKey))).toBe(
    released.signatures[0].message,
  );
});

test('a stored encrypted key still opens', async () => {
  const { pem, passphrase } = released.encryptedKey;
  expect(toHex((await decryptKey(pem, passphrase)).secretKey)).toBe(
    released.keys.falcon512.secretKey,
  );
});
