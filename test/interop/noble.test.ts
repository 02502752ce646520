import { randomBytes } from 'node:crypto';
import * as nobleExports from '@noble/post-quantum/falcon.js';
import { describe, expect, test } from 'vitest';
import { flipped, seeded } from '../support/bytes.ts';
import { schemes as ours } from '../support/schemes.ts';

const noble = { ...nobleExports };

describe.each(['falcon512', 'falcon1024', 'falcon512padded', 'falcon1024padded'])('%s', (name) => {
  test.for([
    ['we sign', ours[name], noble[name]],
    ['noble signs', noble[name], ours[name]],
  ])("%s with the other's fresh key", ([, signer, verifier]) => {
    const { publicKey, secretKey } = verifier.keygen();
    expect(signer.getPublicKey(secretKey)).toEqual(publicKey);
    for (const length of [0, 1, 59, 1000]) {
      const message = new Uint8Array(randomBytes(length));
      const signature = signer.sign(message, secretKey);
      expect([
        verifier.verify(signature, message, publicKey),
        verifier.verify(flipped(signature, 3), message, publicKey),
      ]).toEqual([true, false]);
      expect(verifier.attached.open(signer.attached.seal(message, secretKey), publicKey)).toEqual(
        message,
      );
    }
  });

  test("has noble's members and its key for a seed", () => {
    const shape = (scheme) => [
      scheme.info,
      scheme.lengths,
      scheme.attached.info,
      scheme.attached.lengths,
      Object.keys(scheme.attached),
      Object.isFrozen(scheme),
    ];
    expect(shape(ours[name])).toEqual(shape(noble[name]));
    expect(ours[name].keygen(seeded('noble', 48))).toEqual(noble[name].keygen(seeded('noble', 48)));
  });
});
