// EncryptedPrivateKeyInfo with PBES2 (RFC 8018): PBKDF2, then AES-CBC, both from WebCrypto.
import { type Bytes, bytesOf, concatBytes } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { randomBytes } from '../core/scheme/entropy.js';
import { toUtf8 } from '../text/codecs.js';
import { readAlgorithm } from './algorithms.js';
import {
  contentOf,
  type Element,
  elements,
  encode,
  encodeOid,
  INTEGER,
  isSequence,
  malformed,
  NULL,
  OCTET_STRING,
  only,
  SEQUENCE,
} from './der.js';

const ITERATIONS = 600_000;
/** A file that asks for more is refused before any work. This many take several seconds. */
export const MAX_ITERATIONS = 10_000_000;

const PBES2 = '1.2.840.113549.1.5.13';
const PBKDF2 = '1.2.840.113549.1.5.12';
const HMAC_SHA1 = '1.2.840.113549.2.7';
const HMAC_SHA256 = '1.2.840.113549.2.9';
const AES256_CBC = '2.16.840.1.101.3.4.1.42';

const HASHES: Record<string, string> = {
  [HMAC_SHA1]: 'SHA-1',
  [HMAC_SHA256]: 'SHA-256',
  '1.2.840.113549.2.10': 'SHA-384',
  '1.2.840.113549.2.11': 'SHA-512',
};
const KEY_BITS: Record<string, number> = {
  '2.16.840.1.101.3.4.1.2': 128,
  '2.16.840.1.101.3.4.1.22': 192,
  [AES256_CBC]: 256,
};

/** Text counts as its UTF-8 bytes, with no normalisation, as in OpenSSL. */
export type Passphrase = string | Uint8Array;

/** A copy, which the receiver wipes. */
export function passphraseBytes(passphrase: Passphrase): Bytes {
  if (typeof passphrase !== 'string')
    return concatBytes(bytesOf(passphrase, 'passphrase, if not a string,'));
  if (/\p{Surrogate}/u.test(passphrase))
    throw new TypeError('passphrase has half of a surrogate pair');
  return toUtf8(passphrase);
}

interface Settings {
  hash: string;
  salt: Bytes;
  iterations: number;
  bits: number;
  iv: Bytes;
}

const notHere = (what: string): FalconError =>
  new FalconError(
    'KEY_UNSUPPORTED',
    `this key is encrypted with ${what}; encrypt it again with PBES2, PBKDF2-HMAC-SHA-256 and AES-256-CBC`,
  );

async function deriveKey(
  passphrase: Bytes,
  { hash, salt, iterations, bits }: Settings,
  use: KeyUsage,
): Promise<CryptoKey> {
  const subtle = globalThis.crypto?.subtle;
  if (!subtle)
    throw new FalconError(
      'ENGINE_UNAVAILABLE',
      'encrypted keys need crypto.subtle, which a page has only over HTTPS or on localhost',
    );
  const base = await subtle.importKey('raw', passphrase, 'PBKDF2', false, ['deriveKey']);
  return subtle
    .deriveKey(
      { name: 'PBKDF2', hash, salt, iterations },
      base,
      { name: 'AES-CBC', length: bits },
      false,
      [use],
    )
    .catch(() => {
      throw notHere(`AES-${bits} and ${hash}, which this platform lacks`);
    });
}

const encodeAlgorithm = (oid: string, parameters: Bytes): Bytes =>
  encode(SEQUENCE, encodeOid(oid), parameters);

/** `content` is one DER SEQUENCE. Wipes both arguments. */
export async function lock(content: Bytes, passphrase: Bytes): Promise<Bytes> {
  try {
    if (passphrase.length === 0) throw new FalconError('INVALID_LENGTH', 'the passphrase is empty');
    const [salt, iv] = [randomBytes(16), randomBytes(16)];
    const key = await deriveKey(
      passphrase,
      { hash: 'SHA-256', salt, iterations: ITERATIONS, bits: 256, iv },
      'encrypt',
    );
    const locked = new Uint8Array(
      await crypto.subtle.encrypt({ name: 'AES-CBC', iv }, key, content),
    );
    const derivation = encode(
      SEQUENCE,
      encode(OCTET_STRING, salt),
      encode(INTEGER, [ITERATIONS >> 16, ITERATIONS >> 8, ITERATIONS]),
      encodeAlgorithm(HMAC_SHA256, encode(NULL)),
    );
    const scheme = encode(
      SEQUENCE,
      encodeAlgorithm(PBKDF2, derivation),
      encodeAlgorithm(AES256_CBC, encode(OCTET_STRING, iv)),
    );
    return encode(SEQUENCE, encodeAlgorithm(PBES2, scheme), encode(OCTET_STRING, locked));
  } finally {
    content.fill(0);
    passphrase.fill(0);
  }
}

function numberOf(element: Element | undefined, what: string): number {
  const digits = contentOf(element, INTEGER, what);
  const value = digits.reduce((sum, digit) => 256 * sum + digit, 0);
  if (value === 0 || digits[0] >= 128) throw malformed(`its DER has ${what} below 1`);
  return value;
}

function readSettings(algorithm: Element | undefined): Settings {
  const [scheme, parameters] = readAlgorithm(algorithm);
  if (scheme !== PBES2) throw notHere(`a scheme other than PBES2 (OID ${scheme})`);
  const [derivation, cipher] = elements(contentOf(parameters, SEQUENCE, "PBES2's parameters"));
  const [[method, details], [cipherName, vector]] = [
    readAlgorithm(derivation),
    readAlgorithm(cipher),
  ];
  if (method !== PBKDF2)
    throw notHere(
      `${method === '1.3.6.1.4.1.11591.4.11' ? 'scrypt' : 'a derivation other than PBKDF2'} (OID ${method})`,
    );
  const [salt, count, ...optional] = elements(contentOf(details, SEQUENCE, "PBKDF2's parameters"));
  const keySize =
    optional[0]?.tag === INTEGER ? numberOf(optional.shift(), 'a key length') : undefined;
  const [mac] = optional.length > 0 ? readAlgorithm(optional[0]) : [HMAC_SHA1];
  const [hash, bits, iterations] = [
    HASHES[mac],
    KEY_BITS[cipherName],
    numberOf(count, 'an iteration count'),
  ];
  if (!hash) throw notHere(`a hash other than SHA-1, SHA-256, SHA-384 or SHA-512 (OID ${mac})`);
  if (!bits) throw notHere(`a cipher other than AES-CBC (OID ${cipherName})`);
  if (iterations > MAX_ITERATIONS)
    throw notHere(`more than the limit of ${MAX_ITERATIONS} iterations`);
  const iv = concatBytes(contentOf(vector, OCTET_STRING, 'an initialisation vector'));
  if (iv.length !== 16 || (keySize ?? bits / 8) !== bits / 8)
    throw malformed('its sizes do not fit its cipher');
  return { hash, salt: concatBytes(contentOf(salt, OCTET_STRING, 'a salt')), iterations, bits, iv };
}

/** Checks an EncryptedPrivateKeyInfo, and gives the function that decrypts it. That wipes its argument. */
export function openerOf(der: Uint8Array): (passphrase: Bytes) => Promise<Bytes> {
  const [algorithm, data] = elements(only(der, SEQUENCE, 'the outer SEQUENCE'));
  const settings = readSettings(algorithm);
  const locked = concatBytes(contentOf(data, OCTET_STRING, 'the encrypted key'));
  if (locked.length === 0 || locked.length % 16 !== 0)
    throw malformed('the encrypted key is not whole blocks');
  return async (passphrase) => {
    const key = await deriveKey(passphrase, settings, 'decrypt').finally(() => passphrase.fill(0));
    const plain = await crypto.subtle
      .decrypt({ name: 'AES-CBC', iv: settings.iv }, key, locked)
      .catch(() => new ArrayBuffer(0));
    const content = new Uint8Array(plain);
    // CBC has no tag. One wrong passphrase in 256 passes the padding, and then fails this.
    if (isSequence(content)) return content;
    content.fill(0);
    throw new FalconError(
      'KEY_PASSPHRASE',
      'the passphrase is wrong, or the encrypted key is damaged',
    );
  };
}
