// Keys and signatures as the bytes of a file.
import type { Suite } from '../core/scheme/suite.js';
import { writeDer } from '../keys/asn1.js';
import { type FramedKey, writeLabelled, writeLocked } from '../keys/framed.js';
import { withCheckedKey } from '../keys/key.js';
import { lock } from '../keys/pbes2.js';
import { writePem } from '../keys/pem.js';
import { exportKey, type Layout, type Oid } from '../keys.js';
import { toBase64, toHex } from '../text/codecs.js';
import { binaryOf, MOST_REPAIRED } from '../text/saved.js';
import { type Flags, oneOf } from './flags.js';
import { STDIN } from './names.js';
import { UsageError } from './outcome.js';
import { passphraseFrom } from './passphrase.js';

/** A signature file may have its message attached. */
export const MAX_SIGNATURE_FILE_SIZE = 64 * 1024 * 1024;

const RAW_FORMATS = ['raw', 'hex', 'base64'] as const;
type RawFormat = (typeof RAW_FORMATS)[number];

/** Binary is not for a terminal. */
const plainest = (out?: string): RawFormat =>
  out === STDIN && process.stdout.isTTY ? 'base64' : 'raw';

export const signatureFormat = (flags: Flags, out?: string): RawFormat =>
  oneOf(flags.format ?? plainest(out), RAW_FORMATS, 'format');

/** For what is not secret. */
export const encodePublic = (bytes: Uint8Array, format: RawFormat): string | Uint8Array =>
  format === 'raw' ? bytes : `${Buffer.from(bytes).toString(format)}\n`;

/** As binaryOf. A large file can only be a signed message, and is decoded only if it starts like one. */
export function decodeSignatureFile(file: Uint8Array): Uint8Array {
  if (file.length <= MOST_REPAIRED) return binaryOf(file);
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'latin1';
  const digitsOf = (part: Buffer): string =>
    part.toString(encoding).replace(/^(\ufeff|\xef\xbb\xbf)/, '');
  const head = digitsOf(bytes.subarray(0, 4096)).replace(/\s/g, '');
  if (!/^[\w+/-]+$/.test(head)) return file;
  const alphabet = /^[0-9a-f]+$/i.test(head) ? 'hex' : 'base64';
  const [first] = Buffer.from(head, alphabet);
  // The high byte of NIST's length, or a signature's header.
  if (![2, 4, 5, 0x39, 0x3a, 0x59, 0x5a].includes(first)) return file;
  const digits = digitsOf(bytes);
  return Buffer.from(alphabet === 'hex' ? digits.replace(/\s+/g, '') : digits, alphabet);
}

export interface KeyEncoding {
  format: 'pem' | 'der' | 'jwk' | RawFormat;
  layout: Layout;
  oid: Oid;
}

/** A key's own identifier is kept unless --oid names another. */
export function keyEncodingOf(
  flags: Flags,
  { framing }: Suite,
  origin?: FramedKey['format'],
  out?: string,
): KeyEncoding {
  const containers = flags.encrypt
    ? (['pem', 'der'] as const)
    : (['pem', 'der', 'jwk', ...RAW_FORMATS] as const);
  // A draft key shows in its encoding. A BUFF key needs its label.
  const formats = framing.hasRound3Keys
    ? containers
    : framing.encoding
      ? RAW_FORMATS
      : (['pem'] as const);
  const format = oneOf<KeyEncoding['format']>(
    flags.format ?? (framing.encoding ? plainest(out) : 'pem'),
    formats,
    'format',
  );
  if (flags.oid && !(framing.hasRound3Keys && ['pem', 'der'].includes(format)))
    throw new UsageError('--oid is for a round-3 key in PEM or DER');
  return {
    format,
    layout: oneOf(flags.layout ?? 'bouncycastle', ['bouncycastle', 'oqs'], 'layout'),
    oid: oneOf(flags.oid ?? origin ?? 'current', ['current', 'padded', 'legacy'], 'oid'),
  };
}

/** The secret key if there is one, and otherwise the public key. */
export function encodeKey(
  { suite, publicKey, secretKey }: FramedKey,
  { format, ...options }: KeyEncoding,
): string | Uint8Array {
  const [key, raw] = [{ publicKey, secretKey }, secretKey ?? publicKey];
  if (format === 'raw') return raw;
  if (format === 'hex' || format === 'base64')
    return `${format === 'hex' ? toHex(raw) : toBase64(raw, format)}\n`;
  if (!suite.framing.hasRound3Keys)
    return writeLabelled(suite, secretKey ? 'PRIVATE' : 'PUBLIC', raw);
  if (format === 'jwk') return `${JSON.stringify(exportKey(key, format), null, 2)}\n`;
  return format === 'pem' ? exportKey(key, format, options) : exportKey(key, format, options);
}

/** Asks for a new passphrase. A key of another framing than round 3 is always PEM. */
export async function encodeEncrypted(
  { suite, secretKey }: FramedKey,
  { format, layout, oid }: KeyEncoding,
  flags: Flags,
): Promise<string | Uint8Array> {
  if (!secretKey) throw new UsageError('--encrypt is for a secret key, and this is a public one');
  const flag = flags['new-passphrase-env'] === undefined ? 'passphrase-env' : 'new-passphrase-env';
  const passphrase = await passphraseFrom(
    flags[flag],
    flag,
    'New passphrase: ',
    'The same again: ',
  );
  if (!suite.framing.hasRound3Keys) return writeLocked(suite, secretKey, passphrase);
  const der = await lock(
    withCheckedKey({ secretKey }, (key) => writeDer(key, layout, oid)),
    passphrase,
  );
  return format === 'der' ? der : writePem('ENCRYPTED PRIVATE KEY', der);
}
