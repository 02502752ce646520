// The one place where key material, from whatever container, is checked and becomes a key.
import { type Bytes, checkBytes, concatBytes, equalBytes } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { selection } from '../core/engine/selection.js';
import { derivePublicKey, withSecretKey } from '../core/scheme/secret-keys.js';
import { type Degree, degreeOfKeyBytes, round3Suite, type Suite } from '../core/scheme/suite.js';
import { loadPublicKey } from '../core/scheme/verifying.js';

export type KeyScheme = 'falcon512' | 'falcon1024';

/** The raw keys serve the scheme of that name, and its padded and CT forms. */
export type FalconKey =
  | { scheme: KeyScheme; kind: 'public'; publicKey: Bytes; secretKey?: undefined }
  | { scheme: KeyScheme; kind: 'secret'; publicKey: Bytes; secretKey: Bytes };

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

/** A raw key, with or without its header, or a secret key followed by its public key. */
export function rawKeyOf(bytes: Uint8Array): FalconKey | undefined {
  for (const degree of [512, 1024] as const) {
    const { publicKeySize, secretKeySize } = suiteOf(degree);
    if ([0, 1].includes(publicKeySize - bytes.length)) return publicKeyOf(degree, bytes);
    if ([0, 1].includes(secretKeySize - bytes.length)) return secretKeyOf(degree, bytes);
    if (bytes.length === secretKeySize + publicKeySize) {
      return secretKeyOf(degree, bytes.subarray(0, secretKeySize), [bytes.subarray(secretKeySize)]);
    }
  }
  return undefined;
}

/** Checks a caller's key, and runs `use` on a copy that it then wipes. */
export function withCheckedKey<T>(key: KeyLike, use: (key: FalconKey) => T): T {
  const { publicKey, secretKey, kind } = Object(key) as KeyLike;
  if (publicKey !== undefined || secretKey === undefined) checkBytes(publicKey, 'key.publicKey');
  if (secretKey === undefined && kind !== 'secret')
    return use(publicKeyOf(degreeOfKeyBytes(publicKey as Uint8Array), publicKey as Uint8Array));
  checkBytes(secretKey, 'key.secretKey');
  const checked = secretKeyOf(degreeOfKeyBytes(secretKey), secretKey, publicKey ? [publicKey] : []);
  try {
    return use(
      kind === 'public' ? { scheme: checked.scheme, kind, publicKey: checked.publicKey } : checked,
    );
  } finally {
    checked.secretKey?.fill(0);
  }
}
