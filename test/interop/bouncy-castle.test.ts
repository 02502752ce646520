import { join } from 'node:path';
import { exportKey, importKey } from 'falcon-simd/keys';
import { expect, onTestFinished, test } from 'vitest';
import { cached } from '../../tools/compile.ts';
import { converse, root, run } from '../../tools/process.ts';
import { flipped, hex, toHex, utf8 } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { schemes } from '../support/schemes.ts';

const ARTIFACT = 'org.bouncycastle:bcprov-jdk18on:1.87';
const COPY = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy';

test.for([512, 1024])('Falcon-%d keys and signatures pass both ways', async (degree, context) => {
  needs(context, 'mvn', 'java', 'javac');
  const jars = await cached(ARTIFACT, (cwd) =>
    run(['mvn', '-B', '-q', COPY, `-Dartifact=${ARTIFACT}`, `-DoutputDirectory=${cwd}`], { cwd }),
  );
  const peer = converse([
    'java',
    '-cp',
    join(jars, '*'),
    join(root, 'test/interop/bouncy-castle/Peer.java'),
  ]);
  onTestFinished(peer.end);
  const ask = (verb, ...fields) => peer.ask([verb, ...fields.map(toHex)].join(' '));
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
