// Algorithm identifiers: Falcon's, and the others that people will offer by mistake.
import { FalconError } from '../core/base/errors.js';
import type { Degree } from '../core/scheme/suite.js';
import {
  contentOf,
  type Element,
  elements,
  encode,
  encodeOid,
  malformed,
  NULL,
  OID,
  oidText,
  SEQUENCE,
} from './der.js';
import type { FalconKey } from './key.js';

const FALCON_ARC = '1.3.9999.3.';

/** `padded` is oqs-provider's for keys whose signatures are padded. `legacy` is what Bouncy Castle
 * 1.78 to 1.80 need. */
export type Oid = 'current' | 'padded' | 'legacy';

/** The last arc for each degree. The oldest pair, 1 and 4, is only read. */
export const FALCON_ARCS = { current: [11, 14], padded: [16, 19], legacy: [6, 9] };
const KNOWN_ARCS = [...Object.values(FALCON_ARCS), [1, 4]];

/** By an identifier, or the start of one. */
const FOREIGN: [string, string][] = [
  ['1.2.840.113549.1.1', 'an RSA key'],
  ['1.2.840.10045', 'an elliptic-curve key'],
  ['1.2.840.10040', 'a DSA key'],
  ['1.3.101.110', 'an X25519 key'],
  ['1.3.101.111', 'an X448 key'],
  ['1.3.101.112', 'an Ed25519 key'],
  ['1.3.101.113', 'an Ed448 key'],
  ...['17', '18', '19'].map((arc): [string, string] => [
    `2.16.840.1.101.3.4.3.${arc}`,
    'an ML-DSA key',
  ]),
  ['2.16.840.1.101.3.4.4', 'an ML-KEM key'],
  ['2.16.840.1.114027.80.5.1', 'a composite key, which joins two algorithms'],
  ['1.3.6.1.4.1.18227.999.2', 'a hash-then-sign key'],
];

export const unsupported = (what: string): FalconError =>
  new FalconError('KEY_UNSUPPORTED', `this is ${what}, not a plain Falcon key`);

const lockedContents: WeakMap<object, Uint8Array> = /* @__PURE__ */ new WeakMap();

/** With `der`, an EncryptedPrivateKeyInfo that decryption can take up from the error. */
export function encrypted(der?: Uint8Array): FalconError {
  const error = new FalconError(
    'KEY_ENCRYPTED',
    `this key is encrypted: ${der ? "read it with decryptKey from 'falcon-simd/keys'" : 'decrypt it first, with the tool that wrote it'}`,
  );
  if (der) lockedContents.set(error, der.slice());
  return error;
}

export const lockedContentOf = (error: unknown): Uint8Array | undefined =>
  lockedContents.get(error as object);

/** An AlgorithmIdentifier: its identifier as text, and its parameters. */
export function readAlgorithm(element: Element | undefined): [string, ...Element[]] {
  const [first, ...parameters] = elements(contentOf(element, SEQUENCE, 'an algorithm'));
  return [oidText(contentOf(first, OID, 'an algorithm')), ...parameters];
}

function foreignKey(oid: string, arc: number): FalconError {
  if (arc >= 2 && arc <= 20)
    return unsupported(`a hybrid key, which joins Falcon with ECDSA or RSA (OID ${oid})`);
  const known = FOREIGN.find(([start]) => `${oid}.`.startsWith(`${start}.`));
  return unsupported(`${known?.[1] ?? 'a key of an unknown algorithm'} (OID ${oid})`);
}

/** Reads a key of the algorithm's degree with `read`. Under a foreign identifier, `read` only serves
 * to tell what the contents look like. */
export function keyOfAlgorithm(
  element: Element | undefined,
  read: (degree: Degree) => FalconKey,
): FalconKey {
  const [oid, ...parameters] = readAlgorithm(element);
  const last = oid.startsWith(FALCON_ARC) ? oid.slice(FALCON_ARC.length) : '';
  const arc = last.includes('.') ? 0 : Number(last);
  const pair = KNOWN_ARCS.find((arcs) => arcs.includes(arc));
  if (pair) {
    if (
      parameters.length > 1 ||
      parameters.some(({ tag, content }) => tag !== NULL || content.length > 0)
    ) {
      throw malformed('Falcon takes no algorithm parameters');
    }
    const key = read(arc === pair[0] ? 512 : 1024);
    return pair === FALCON_ARCS.padded ? { ...key, format: 'padded' } : key;
  }
  const degree = ([512, 1024] as const).find((guess) => {
    try {
      read(guess).secretKey?.fill(0);
      return true;
    } catch {
      return false;
    }
  });
  if (!degree) throw foreignKey(oid, arc);
  throw new FalconError(
    'KEY_UNSUPPORTED',
    `the contents look like a plain Falcon-${degree} key, but the OID ${oid} is not plain Falcon's, so the key may be meant for something else`,
  );
}

export const encodeAlgorithm = (degree: Degree, oid: Oid): Uint8Array =>
  encode(SEQUENCE, encodeOid(`${FALCON_ARC}${FALCON_ARCS[oid][degree === 512 ? 0 : 1]}`));
