import { type Bytes, checkOptions } from './core/base/arguments.js';
import { FALCON_ARCS, lockedContentOf, type Oid } from './keys/algorithms.js';
import { type Layout, readDer, writeDer } from './keys/asn1.js';
import { importKey } from './keys/import.js';
import { type AlgorithmName, algorithmName, type Jwk, thumbprintOf, writeJwk } from './keys/jwk.js';
import { degreeOfKey, type FalconKey, type KeyLike, withCheckedKey } from './keys/key.js';
import { lock, openerOf, type Passphrase, passphraseBytes } from './keys/pbes2.js';
import { writePem } from './keys/pem.js';

export { FalconError } from './core/base/errors.js';
export type { Oid } from './keys/algorithms.js';
export type { Layout } from './keys/asn1.js';
export { importKey, MAX_KEY_FILE_SIZE } from './keys/import.js';
export type { AlgorithmName, Jwk } from './keys/jwk.js';
export type { FalconKey, KeyLike } from './keys/key.js';
export { MAX_ITERATIONS, type Passphrase } from './keys/pbes2.js';

export interface ExportOptions {
  /** For a secret key in PEM or DER. Bouncy Castle (the default) and oqs-provider each read only their own. */
  layout?: Layout;
  /** The algorithm's identifier in PEM or DER: `'current'` unless given. */
  oid?: Oid;
  /** For a JWK. */
  alg?: AlgorithmName;
  kid?: string;
}

export type EncryptOptions = Pick<ExportOptions, 'layout' | 'oid'>;

function derOptions({ layout = 'bouncycastle', oid = 'current' }: EncryptOptions): [Layout, Oid] {
  if (layout !== 'bouncycastle' && layout !== 'oqs')
    throw new TypeError("layout must be 'bouncycastle' or 'oqs'");
  if (typeof oid !== 'string' || !Object.hasOwn(FALCON_ARCS, oid))
    throw new TypeError("oid must be 'current', 'padded' or 'legacy'");
  return [layout, oid];
}

/**
 * Writes the secret key if `key` has one, and otherwise the public key.
 *
 * @example
 * exportKey(keys, 'pem');                             // PRIVATE KEY
 * exportKey({ publicKey: keys.publicKey }, 'pem');    // PUBLIC KEY
 * @throws `FalconError`: `INVALID_KEY`, or `KEY_MISMATCH` if the two halves are not a pair.
 */
export function exportKey(key: KeyLike, format: 'pem', options?: ExportOptions): string;
export function exportKey(key: KeyLike, format: 'der' | 'raw', options?: ExportOptions): Bytes;
export function exportKey(key: KeyLike, format: 'jwk', options?: ExportOptions): Jwk;
export function exportKey(
  key: KeyLike,
  format: string,
  options: ExportOptions = {},
): string | Bytes | Jwk {
  if (!['pem', 'der', 'jwk', 'raw'].includes(format))
    throw new TypeError("format must be 'pem', 'der', 'jwk' or 'raw'");
  checkOptions(
    options,
    format === 'jwk' ? ['layout', 'alg', 'kid'] : format === 'raw' ? ['layout'] : ['layout', 'oid'],
  );
  const [{ alg, kid }, settings] = [options, derOptions(options)];
  return withCheckedKey(key, (checked) => {
    if (format === 'raw') return (checked.secretKey ?? checked.publicKey).slice();
    if (format === 'jwk') return writeJwk(checked, alg, kid);
    const der = writeDer(checked, ...settings);
    if (format === 'der') return der;
    const pem = writePem(checked.secretKey ? 'PRIVATE KEY' : 'PUBLIC KEY', der);
    der.fill(0);
    return pem;
  });
}

/**
 * A secret key as an `ENCRYPTED PRIVATE KEY`: PBKDF2-HMAC-SHA-256 at 600,000 iterations, and AES-256-CBC.
 *
 * @example writeFileSync('release.key', await encryptKey(keys, passphrase), { mode: 0o600 });
 * @throws As `exportKey`, or `INVALID_LENGTH` for an empty passphrase.
 */
export async function encryptKey(
  key: KeyLike,
  passphrase: Passphrase,
  options: EncryptOptions = {},
): Promise<string> {
  checkOptions(options, ['layout', 'oid']);
  const [settings, secret] = [derOptions(options), passphraseBytes(passphrase)];
  const der = withCheckedKey(key, (checked) => {
    if (!checked.secretKey)
      throw new TypeError('key must have a secretKey: a public key needs no passphrase');
    return writeDer(checked, ...settings);
  });
  return writePem('ENCRYPTED PRIVATE KEY', await lock(der, secret));
}

/**
 * As `importKey`, for a file that may be encrypted.
 *
 * @example const { secretKey } = await decryptKey(readFileSync('release.key'), passphrase);
 * @throws As `importKey`, or `KEY_PASSPHRASE` if the passphrase is wrong.
 */
export async function decryptKey(
  input: string | Uint8Array,
  passphrase: Passphrase,
): Promise<FalconKey> {
  const secret = passphraseBytes(passphrase);
  let content: Bytes | undefined;
  try {
    return importKey(input);
  } catch (error) {
    const locked = lockedContentOf(error);
    if (!locked) throw error;
    content = await openerOf(locked)(secret);
    return readDer(content);
  } finally {
    secret.fill(0);
    content?.fill(0);
  }
}

/**
 * The JWK thumbprint (RFC 7638, SHA-256) of the public key, in base64url. It depends on `alg`.
 *
 * @example console.log(`Trusting ${thumbprint({ publicKey })}`);
 * @throws As `exportKey`.
 */
export function thumbprint(key: KeyLike, options: { alg?: AlgorithmName } = {}): string {
  checkOptions(options, ['alg']);
  return withCheckedKey(key, (checked) =>
    thumbprintOf(algorithmName(degreeOfKey(checked), options.alg), checked.publicKey),
  );
}
