// Both ways against the real crates, on fresh keys.
import { createHash, randomBytes } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { startPeers } from '../../bench/programs.ts';
import { concat, flipped, hex, shake256, toHex } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { schemes } from '../support/schemes.ts';

const word = (bytes) => toHex(bytes) || '-';

function situations(publicKey, hasMu) {
  const [message, context] = [randomBytes(200), randomBytes(255)];
  const mu = shake256(concat(shake256(publicKey, 64), [0, 0], message), 64);
  return [
    { message: new Uint8Array(), options: {}, id: '00' },
    { message, options: { context }, id: '00' },
    {
      message: createHash('sha512').update(message).digest(),
      options: { context, prehash: 'SHA-512' },
      id: '0609608648016503040203',
    },
    ...(hasMu ? [{ message: mu, options: { externalMu: true }, id: 'fe' }] : []),
  ];
}

test.for([
  ['falcon512buff', '0.3'],
  ['falcon1024buff', '0.3'],
  ['fndsa512', '0.4'],
  ['fndsa1024', '0.4'],
])('%s and fn-dsa %s', async ([name, version], context) => {
  needs(context, 'cargo');
  const scheme = schemes[name];
  const peers = await startPeers();
  onTestFinished(peers.end);
  const ask = (...words) =>
    peers.ask([`fn-dsa-${version}`, name.match(/\d+/)[0], ...words].join(' '));

  const [publicKey, secretKey] = (await ask('keygen')).split(' ').map(hex);
  expect(scheme.getPublicKey(secretKey)).toEqual(publicKey);
  for (const keys of [{ publicKey, secretKey }, scheme.keygen()]) {
    for (const { message, options, id } of situations(keys.publicKey, version === '0.4')) {
      const framed = [word(message), word(options.context ?? []), id];
      const theirs = hex(await ask('sign', word(keys.secretKey), ...framed));
      expect(
        [theirs, flipped(theirs, 7)].map((signature) =>
          scheme.verify(signature, message, keys.publicKey, options),
        ),
      ).toEqual([true, false]);
      const ours = scheme.sign(message, keys.secretKey, options);
      const verdict = (signature) =>
        ask('verify', word(keys.publicKey), ...framed, word(signature));
      expect([await verdict(ours), await verdict(flipped(ours, 7))]).toEqual(['true', 'false']);
    }
  }
});
