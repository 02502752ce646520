// Algorand's own code and SDK, as black boxes.
import { randomBytes, randomInt } from 'node:crypto';
import { join } from 'node:path';
import algosdk from 'algosdk';
import Falcon from 'falcon-signatures';
import { algorandSigner, falcon1024det } from 'falcon-simd/algorand';
import { expect, onTestFinished, test } from 'vitest';
import { cached } from '../../tools/compile.ts';
import { converse, root, run } from '../../tools/process.ts';
import { testAtLength } from '../audit/length.ts';
import { flipped, hex, range, sha256, toHex } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { casesOf } from '../support/vectors.ts';

const freshMessage = () => new Uint8Array(randomBytes(randomInt(1, 400)));

test.for(['their', 'our'])(
  'falcon-signatures gives the same bytes with %s fresh keys',
  async (whose) => {
    const peer = new Falcon();
    for (const _ of range(3)) {
      const { publicKey, secretKey } =
        whose === 'our' ? falcon1024det.keygen() : await peer.keypair();
      const signer = falcon1024det.signer(secretKey);
      expect(signer.publicKey).toEqual(publicKey);
      for (const message of range(40).map(freshMessage)) {
        const signature = signer.sign(message);
        expect(signature, `key ${toHex(secretKey)}, message ${toHex(message)}`).toEqual(
          await peer.sign(message, secretKey),
        );
      }
      const message = freshMessage();
      expect([
        await peer.verify(message, signer.sign(message), publicKey),
        await peer.verify(flipped(message, 0), signer.sign(message), publicKey),
      ]).toEqual([true, false]);
    }
  },
);

test.for(casesOf('algorand-det1024').filter(({ kind }) => kind === 'account'))(
  'algosdk: $id',
  async (account) => {
    const seed = algosdk.pq25WordMnemonicToSeed(account.mnemonic, algosdk.FALCON_1024_SCHEME);
    const signer = falcon1024det.signer(falcon1024det.keygen(seed).secretKey);
    const { address, txnSigner } = algosdk.addressWithSignersFromRawFalcon1024Signer(
      algorandSigner(signer),
    );
    expect(`${address}`).toBe(account.address);
    const transaction = algosdk.decodeUnsignedTransaction(hex(account.message).subarray(2));
    const [signed] = await txnSigner([transaction], [0]);
    expect(sha256(algosdk.decodeSignedTransaction(signed).pqsig.sig)).toBe(account.signatureSha256);
  },
);

const PYTHON_PEER = 'algorand-falcon==0.1.0';

testAtLength([PYTHON_PEER])(
  "PyPI's %s gives the same 100,000 signatures",
  { timeout: 3_600_000 },
  async (_, context) => {
    needs(context, 'python3');
    const packages = await cached(PYTHON_PEER, async (folder) => {
      await run(['python3', '-m', 'venv', join(folder, 'venv')]);
      await run([
        join(folder, 'venv/bin/pip'),
        'install',
        '--quiet',
        '--target',
        join(folder, 'site'),
        PYTHON_PEER,
      ]);
    });
    let compared = 0;
    await Promise.all(
      range(2).map(async () => {
        const peer = converse([
          'python3',
          join(root, 'test/interop/algorand_peer.py'),
          join(packages, 'site'),
        ]);
        onTestFinished(peer.end);
        for (const _ of range(100)) {
          const [seed, messages] = [randomBytes(32), range(500).map(freshMessage)];
          const signer = falcon1024det.signer(falcon1024det.keygen(seed).secretKey);
          const theirs = (await peer.ask([seed, ...messages].map(toHex).join(' '))).split(' ');
          expect(
            messages.map((message) => sha256(signer.sign(message))),
            `seed ${toHex(seed)}`,
          ).toEqual(theirs);
          compared += theirs.length;
        }
      }),
    );
    expect(compared).toBe(100_000);
  },
);
