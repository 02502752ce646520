// A signature and its message in one array. native/scheme/common/attached.h has the layouts.
import { type Bytes, bytesOf, checkOptions, concatBytes } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import type { SigningScheme, SignOptions } from './signing.js';
import type { Suite } from './suite.js';

export interface Attached
  extends Pick<SigningScheme, 'info' | 'lengths' | 'keygen' | 'getPublicKey'> {
  /**
   * @example const sealed = falcon512.attached.seal(message, secretKey);
   * @throws What `sign` throws.
   */
  seal(message: Uint8Array, secretKey: Uint8Array, options?: SignOptions): Bytes;
  /**
   * @example const message = falcon512.attached.open(sealed, publicKey);
   * @throws `FalconError`: `INVALID_SIGNATURE`, or `INVALID_KEY` for a key of the wrong length.
   */
  open(sealed: Uint8Array, publicKey: Uint8Array, options?: Record<string, undefined>): Bytes;
}

const NONCE_END = 41;
/** A detached header is this much more than the attached one. */
const HEADER_STEP = 0x10;

/** The detached signature, and a view of the message. The signature is empty if the layout is wrong. */
export function detach(
  sealed: Uint8Array,
  { signatureSize }: Suite,
): [signature: Uint8Array, message: Uint8Array] {
  if (signatureSize) return [sealed.subarray(0, signatureSize), sealed.subarray(signatureSize)];
  const tail = sealed.length - ((sealed[0] << 8) | sealed[1]);
  if (!(tail > NONCE_END && tail < sealed.length)) return [new Uint8Array(), new Uint8Array()];
  return [
    concatBytes(
      [sealed[tail] + HEADER_STEP],
      sealed.subarray(2, NONCE_END + 1),
      sealed.subarray(tail + 1),
    ),
    sealed.subarray(NONCE_END + 1, tail),
  ];
}

export function attach(
  signature: Uint8Array,
  message: Uint8Array,
  { signatureSize }: Suite,
): Bytes {
  if (signatureSize) return concatBytes(signature, message);
  const tail = signature.length - NONCE_END + 1;
  return concatBytes(
    [tail >> 8, tail],
    signature.subarray(1, NONCE_END),
    message,
    [signature[0] - HEADER_STEP],
    signature.subarray(NONCE_END),
  );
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
    seal(given: Uint8Array, secretKey: Uint8Array, options?: SignOptions) {
      // One copy is both signed and sealed, whatever the options or another thread do meanwhile.
      const message = bytesOf(given, 'message').slice();
      return attach(sign(message, secretKey, options), message, suite);
    },
    open(sealed: Uint8Array, publicKey: Uint8Array, options: object = {}) {
      checkOptions(options, []);
      const [signature, view] = detach(bytesOf(sealed, 'sealed'), suite);
      // The copy that is verified is the one that is returned.
      const message = concatBytes(view);
      if (verify(signature, message, publicKey)) return message;
      throw new FalconError('INVALID_SIGNATURE', 'invalid signature');
    },
  });
}
