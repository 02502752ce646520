// A signature and its message in one array. native/scheme/common/attached.h has the layouts.
import { type Bytes, checkBytes, checkOptions, concatBytes } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import type { SigningScheme, SignOptions } from './signing.js';
import type { Suite } from './suite.js';

export interface Attached
  extends Pick<SigningScheme, 'info' | 'lengths' | 'keygen' | 'getPublicKey'> {
  seal(message: Uint8Array, secretKey: Uint8Array, options?: SignOptions): Bytes;
  /** Gives the message, or throws a `FalconError` with the code `INVALID_SIGNATURE`. */
  open(sealed: Uint8Array, publicKey: Uint8Array, options?: Record<string, undefined>): Bytes;
}

const NONCE_END = 41;
/** A detached header is this much more than the attached one. */
const HEADER_STEP = 0x10;

/** The detached signature and the message, as copies. The signature is empty if the layout is wrong. */
export function detach(
  sealed: Uint8Array,
  { signatureSize }: Suite,
): [signature: Bytes, message: Bytes] {
  if (signatureSize)
    return [
      concatBytes(sealed.subarray(0, signatureSize)),
      concatBytes(sealed.subarray(signatureSize)),
    ];
  const tail = sealed.length - ((sealed[0] << 8) | sealed[1]);
  if (tail <= NONCE_END || tail >= sealed.length) return [new Uint8Array(), new Uint8Array()];
  return [
    concatBytes(
      [sealed[tail] + HEADER_STEP],
      sealed.subarray(2, NONCE_END + 1),
      sealed.subarray(tail + 1),
    ),
    concatBytes(sealed.subarray(NONCE_END + 1, tail)),
  ];
}

export function attachedOf(
  { info, lengths, keygen, getPublicKey, sign, verify }: SigningScheme,
  suite: Suite,
): Attached {
  const { signature: _, ...keyLengths } = lengths;
  return Object.freeze({
    info,
    lengths: Object.freeze(keyLengths),
    keygen,
    getPublicKey,
    seal(message: Uint8Array, secretKey: Uint8Array, options?: SignOptions) {
      const signature = sign(message, secretKey, options);
      if (suite.signatureSize) return concatBytes(signature, message);
      const tail = signature.length - NONCE_END + 1;
      return concatBytes(
        [tail >> 8, tail],
        signature.subarray(1, NONCE_END),
        message,
        [signature[0] - HEADER_STEP],
        signature.subarray(NONCE_END),
      );
    },
    open(sealed: Uint8Array, publicKey: Uint8Array, options: object = {}) {
      checkOptions(options, []);
      checkBytes(sealed, 'sealed');
      const [signature, message] = detach(sealed, suite);
      if (verify(signature, message, publicKey)) return message;
      throw new FalconError('INVALID_SIGNATURE', 'invalid signature');
    },
  });
}
