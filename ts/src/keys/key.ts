// The one place where key material, from whatever container, is checked and becomes a key.
import { type Bytes, bytesOf, concatBytes, equalBytes } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { selection } from '../core/engine/selection.js';
import { derivePublicKey, withSecretKey } from '../core/scheme/secret-keys.js';
import { type Degree, degreeOfKeyBytes, round3Suite, type Suite } from '../core/scheme/suite.js';
import { loadPublicKey } from '../core/scheme/verify-steps.js';

export type KeyScheme = 'falcon512' | 'falcon1024';

/** The raw keys serve the scheme of that name, and its padded and CT forms. */
export type FalconKey = KeyOrigin &
  (
    | { scheme: KeyScheme; kind: 'public'; publicKey: Bytes; secretKey?: undefined }
    | { scheme: KeyScheme; kind: 'secret'; publicKey: Bytes; secretKey: Bytes }
  );

export interface KeyOrigin {
  /** Set if the file's identifier says that the key's signatures are padded. */
  format?: 'padded';
}

/** A `FalconKey`, or the result of `keygen`. With a secret key, it stands for the secret key. */
export interface KeyLike {
  publicKey?: Uint8Array;
  secretKey?: Uint8Array;
  /** `'public'` leaves the secret key out. */
  kind?: 'public' | 'secret';
}

export const suiteOf = (degree: Degree): Suite => round3Suite(degree, 'compressed');
export const degreeOfKey = ({ scheme }: FalconKey): Degree => (scheme === 'falcon512' ? 512 : 1024);

/** A copy, with the header byte put back if the key is one byte short. */
const withHeader = (bytes: Uint8Array, size: number, header: number): Bytes =>
  concatBytes(bytes.length === size - 1 ? [header] : [], bytes);

export function publicKeyOf(degree: Degree, bytes: Uint8Array): FalconKey {
  const suite = suiteOf(degree);
  const publicKey = withHeader(bytes, suite.publicKeySize, Math.log2(degree));
  loadPublicKey(selection.core(), suite, publicKey);
  return { scheme: `falcon${degree}`, kind: 'public', publicKey };
}

/** Recomputes the public key, which every stored one must equal. */
export function secretKeyOf(
  degree: Degree,
  bytes: Uint8Array,
  stored: Uint8Array[] = [],
): FalconKey {
  const [suite, core] = [suiteOf(degree), selection.core()];
  const secretKey = withHeader(bytes, suite.secretKeySize, 0x50 + Math.log2(degree));
  try {
    const publicKey = withSecretKey(core, suite, secretKey, () => derivePublicKey(core, suite));
    if (
      stored.some(
        (other) => !equalBytes(withHeader(other, publicKey.length, publicKey[0]), publicKey),
      )
    ) {
      throw new FalconError('KEY_MISMATCH', 'the stored public key does not match the secret key');
    }
    return { scheme: `falcon${degree}`, kind: 'secret', publicKey, secretKey };
  } catch (error) {
    secretKey.fill(0);
    throw error;
  }
}

/** A raw key, or a secret key followed by its public key, with or without their headers. */
export function rawKeyOf(bytes: Uint8Array): FalconKey | undefined {
  for (const degree of [512, 1024] as const) {
    const { publicKeySize, secretKeySize } = suiteOf(degree);
    if ([0, 1].includes(publicKeySize - bytes.length)) return publicKeyOf(degree, bytes);
    if ([0, 1].includes(secretKeySize - bytes.length)) return secretKeyOf(degree, bytes);
    const missing = secretKeySize + publicKeySize - bytes.length;
    if (missing === 0 || missing === 2) {
      const end = secretKeySize - missing / 2;
      return secretKeyOf(degree, bytes.subarray(0, end), [bytes.subarray(end)]);
    }
  }
  return undefined;
}

/** Checks a caller's key, and runs `use` on a copy that it then wipes. */
export function withCheckedKey<T>(key: KeyLike, use: (key: FalconKey) => T): T {
  const { publicKey: givenPublic, secretKey: givenSecret, kind } = Object(key) as KeyLike;
  const stored =
    givenPublic !== undefined || givenSecret === undefined
      ? [bytesOf(givenPublic, 'key.publicKey')]
      : [];
  if (givenSecret === undefined && kind !== 'secret')
    return use(publicKeyOf(degreeOfKeyBytes(stored[0]), stored[0]));
  const secretKey = bytesOf(givenSecret, 'key.secretKey');
  const checked = secretKeyOf(degreeOfKeyBytes(secretKey), secretKey, stored);
  try {
    return use(
      kind === 'public' ? { scheme: checked.scheme, kind, publicKey: checked.publicKey } : checked,
    );
  } finally {
    checked.secretKey?.fill(0);
  }
}
