// The inputs and the layout of NIST's known-answer files.
import { createCipheriv } from 'node:crypto';
import { concat, range, toHex } from './bytes.ts';

/** AES-256 CTR_DRBG without a derivation function. */
function drbg(seed) {
  let key = new Uint8Array(32);
  let counter = 0n;
  const blocks = (length) => {
    const counters = range(Math.ceil(length / 16)).map(() => {
      counter = BigInt.asUintN(128, counter + 1n);
      return counter.toString(16).padStart(32, '0');
    });
    return createCipheriv('aes-256-ecb', key, null)
      .update(counters.join(''), 'hex')
      .subarray(0, length);
  };
  const update = (data = new Uint8Array(48)) => {
    const state = blocks(48).map((byte, i) => byte ^ data[i]);
    key = state.subarray(0, 32);
    counter = BigInt(`0x${toHex(state.subarray(32))}`);
  };
  update(seed);
  return (length) => {
    const output = blocks(length);
    update();
    return output;
  };
}

export function nistRecords() {
  const draw = drbg(range(48));
  return range(100).map((count) => {
    const seed = draw(48);
    const message = draw(33 * (count + 1));
    const own = drbg(seed);
    return { count, seed, message, keySeed: own(48), nonce: own(40), signingSeed: own(48) };
  });
}

export function nistEntry(
  { count, seed, message, nonce },
  publicKey,
  secretKey,
  signature,
  padded,
) {
  const tail = signature.length - 40;
  const sealed = padded
    ? concat(signature, message)
    : concat(
        [tail >> 8, tail & 255],
        nonce,
        message,
        [signature[0] - 0x10],
        signature.subarray(41),
      );
  const upper = (bytes) => toHex(bytes).toUpperCase();
  const fields = {
    count,
    seed: upper(seed),
    mlen: message.length,
    msg: upper(message),
    pk: upper(publicKey),
    sk: upper(secretKey),
    smlen: sealed.length,
    sm: upper(sealed),
  };
  return Object.entries(fields)
    .map(([name, value]) => `${name} = ${value}\n`)
    .join('');
}

/** SHA-256 of all 100 entries, with a blank line between them, as liboqs publishes it. */
export const NIST_DIGESTS = {
  'falcon512 compressed': 'f4f23c1153682007d5dec02c35e47061c17900fcf0adb3fd0437f1988fa13655',
  'falcon1024 compressed': '46f9682ebf6fd31bae60c3191ed1a6c56aa09fb4945a266f86732a90c6c4db67',
  'falcon512 padded': '362ecc0537ca1fe25143fb7ccb04de8ee7703469d13ebcf311ab124a5c374a65',
  'falcon1024 padded': '907a4931ddc2ce8360478a45f1bffededd6a04015b00233ecd851a62ecba06c1',
};
