import { type Bytes, checkOptions } from './core/base/arguments.js';
import { type Layout, writeDer } from './keys/asn1.js';
import { type AlgorithmName, algorithmName, type Jwk, thumbprintOf, writeJwk } from './keys/jwk.js';
import { degreeOfKey, type KeyLike, withCheckedKey } from './keys/key.js';
import { writePem } from './keys/pem.js';

export { FalconError } from './core/base/errors.js';
export type { Layout } from './keys/asn1.js';
export { importKey, MAX_KEY_FILE_SIZE } from './keys/import.js';
export type { AlgorithmName, Jwk } from './keys/jwk.js';
export type { FalconKey, KeyLike } from './keys/key.js';

export interface ExportOptions {
  /** For a secret key in PEM or DER. Bouncy Castle (the default) and oqs-provider each read only their own. */
  layout?: Layout;
  /** For a JWK. */
  alg?: AlgorithmName;
  kid?: string;
}

/**
 * Writes the secret key if `key` has one, and otherwise the public key.
 *
 * @example
 * exportKey(keys, 'pem');                             // PRIVATE KEY
 * exportKey({ publicKey: keys.publicKey }, 'pem');    // PUBLIC KEY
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
  checkOptions(options, format === 'jwk' ? ['layout', 'alg', 'kid'] : ['layout']);
  const { layout = 'bouncycastle', alg, kid } = options;
  if (layout !== 'bouncycastle' && layout !== 'oqs')
    throw new TypeError("layout must be 'bouncycastle' or 'oqs'");
  return withCheckedKey(key, (checked) => {
    if (format === 'raw') return (checked.secretKey ?? checked.publicKey).slice();
    if (format === 'jwk') return writeJwk(checked, alg, kid);
    const der = writeDer(checked, layout);
    if (format === 'der') return der;
    const pem = writePem(checked.secretKey ? 'PRIVATE KEY' : 'PUBLIC KEY', der);
    der.fill(0);
    return pem;
  });
}

/** The JWK thumbprint (RFC 7638, SHA-256) of the public key, in base64url. It depends on `alg`. */
export function thumbprint(key: KeyLike, options: { alg?: AlgorithmName } = {}): string {
  checkOptions(options, ['alg']);
  return withCheckedKey(key, (checked) =>
    thumbprintOf(algorithmName(degreeOfKey(checked), options.alg), checked.publicKey),
  );
}
