// An adapter for @noble/post-quantum. docs/conformance.md has the protocol.
//
//   falcon-simd parity --exec 'node noble.mjs'
import { createInterface } from 'node:readline';
import {
  falcon512,
  falcon512padded,
  falcon1024,
  falcon1024padded,
} from '@noble/post-quantum/falcon.js';

const schemes = { falcon512, falcon512padded, falcon1024, falcon1024padded };

/** Each gives the fields of an `ok`, or false. noble refuses bad input by throwing. */
const operations = {
  verify: (scheme, publicKey, message, signature) =>
    scheme.verify(signature, message, publicKey) && [],
  load: (scheme, secretKey) => [scheme.getPublicKey(secretKey)],
  keygen(scheme, seed) {
    const { publicKey, secretKey } = scheme.keygen(seed);
    return [publicKey, secretKey];
  },
  sign: (scheme, secretKey, message) => [scheme.sign(message, secretKey)],
};

function answer([operation, name, ...words]) {
  if (operation === 'hello') {
    const claims = Object.keys(operations).flatMap((one) =>
      Object.keys(schemes).map((scheme) => `${one}:${scheme}`),
    );
    return `ok ${claims.join(' ')}`;
  }
  const fields = words.map((word) => Uint8Array.from(Buffer.from(word, 'hex')));
  if (operation === 'keygen' && fields[0].length !== schemes[name].lengths.seed) return 'skip';
  try {
    const result = operations[operation](schemes[name], ...fields);
    return result
      ? ['ok', ...result.map((field) => Buffer.from(field).toString('hex'))].join(' ')
      : 'no';
  } catch {
    return 'no';
  }
}

for await (const line of createInterface({ input: process.stdin }))
  console.log(answer(line.split(' ')));
