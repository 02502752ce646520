import { join } from 'node:path';
import { decryptKey, encryptKey, exportKey, importKey } from 'falcon-simd/keys';
import { expect, onTestFinished, test } from 'vitest';
import { converse, root } from '../../tools/process.ts';
import { flipped, hex, toHex, utf8 } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { bouncyCastle } from '../support/peers.ts';
import { schemes } from '../support/schemes.ts';

async function start(context, version) {
  needs(context, 'mvn', 'java', 'javac');
  const jars = await bouncyCastle(version, ['bcprov', 'bcutil', 'bcpkix']);
  const peer = converse(['java', '-cp', jars, join(root, 'test/interop/bouncy-castle/Peer.java')]);
  onTestFinished(peer.end);
  return { peer, ask: (verb, ...fields) => peer.ask([verb, ...fields.map(toHex)].join(' ')) };
}

test('encrypted keys pass both ways, and its certificate request gives the key', async (context) => {
  const { ask } = await start(context, '1.87');
  const [keys, passphrase] = [schemes.falcon512.keygen(), 'corrèct horse'];
  const pkcs8 = exportKey(keys, 'der');
  expect(
    hex(await ask('decrypt', utf8(await encryptKey(keys, passphrase)), utf8(passphrase))),
  ).toEqual(pkcs8);
  const files = (await ask('encrypt', pkcs8, utf8(passphrase))).split(' ').map(hex);
  expect(await Promise.all(files.map((file) => decryptKey(file, passphrase)))).toEqual(
    Array(12).fill(importKey(pkcs8)),
  );
  const request = await ask('request', pkcs8, exportKey({ publicKey: keys.publicKey }, 'der'));
  expect(importKey(hex(request)).publicKey).toEqual(keys.publicKey);
});

test('version 1.80 signs with our key under the legacy identifier', async (context) => {
  const { ask } = await start(context, '1.80');
  const [keys, message] = [schemes.falcon512.keygen(), utf8('pay alice')];
  const signature = hex(await ask('sign', exportKey(keys, 'der', { oid: 'legacy' }), message));
  expect(schemes.falcon512.verify(signature, message, keys.publicKey)).toBe(true);
});

test.for([512, 1024])('Falcon-%d keys and signatures pass both ways', async (degree, context) => {
  const { peer, ask } = await start(context, '1.87');
  const scheme = schemes[`falcon${degree}`];
  const message = utf8('pay alice');

  const theirs = (await peer.ask(`keygen ${degree}`)).split(' ').map(hex);
  expect(theirs.map((file) => exportKey(importKey(file), 'der'))).toEqual(theirs);
  for (const keys of [importKey(theirs[1]), scheme.keygen()]) {
    const [spki, pkcs8] = [exportKey({ publicKey: keys.publicKey }, 'der'), exportKey(keys, 'der')];
    expect(scheme.verify(hex(await ask('sign', pkcs8, message)), message, keys.publicKey)).toBe(
      true,
    );
    const signature = scheme.sign(message, keys.secretKey);
    expect([
      await ask('verify', spki, message, signature),
      await ask('verify', spki, flipped(message, 0), signature),
    ]).toEqual(['true', 'false']);
  }
});
