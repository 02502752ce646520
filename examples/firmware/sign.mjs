// The vendor's side: makes a key pair, and signs firmware with it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { falcon512padded } from 'falcon-simd';

const [command, keys, firmware, image] = process.argv.slice(2);

if (command === 'keygen' && keys) {
  const { publicKey, secretKey } = falcon512padded.keygen();
  mkdirSync(keys, { recursive: true });
  // 'wx' refuses to replace a key that devices may already trust.
  writeFileSync(join(keys, 'secret.key'), secretKey, { flag: 'wx', mode: 0o600 });
  writeFileSync(join(keys, 'public_key.inc'), `${publicKey.join(', ')}\n`);
} else if (command === 'sign' && image) {
  const bytes = readFileSync(firmware);
  const signature = falcon512padded.sign(bytes, readFileSync(join(keys, 'secret.key')));
  writeFileSync(image, Buffer.concat([signature, bytes]));
} else {
  console.error('usage: sign.mjs keygen KEYS | sign.mjs sign KEYS FIRMWARE IMAGE');
  process.exitCode = 2;
}
