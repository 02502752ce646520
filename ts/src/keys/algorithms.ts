// Algorithm identifiers: Falcon's, and the others that people will offer by mistake.
import { FalconError } from '../core/base/errors.js';
import type { Degree } from '../core/scheme/suite.js';
import {
  contentOf,
  type Element,
  elements,
  encode,
  malformed,
  NULL,
  OID,
  oidText,
  SEQUENCE,
} from './der.js';

const FALCON_ARC = '1.3.9999.3.';
const FALCON: Record<string, Degree> = {
  1: 512,
  6: 512,
  11: 512,
  16: 512,
  4: 1024,
  9: 1024,
  14: 1024,
  19: 1024,
};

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

export const encrypted = (): FalconError =>
  new FalconError(
    'KEY_ENCRYPTED',
    'this key is encrypted: decrypt it first, with the tool that wrote it or with `openssl pkcs8`',
  );

/** Reads an AlgorithmIdentifier. */
export function degreeOfAlgorithm(element: Element | undefined): Degree {
  const [first, ...parameters] = elements(contentOf(element, SEQUENCE, 'an algorithm'));
  const oid = oidText(contentOf(first, OID, 'an algorithm'));
  const arc = oid.startsWith(FALCON_ARC) ? oid.slice(FALCON_ARC.length) : '';
  if (Object.hasOwn(FALCON, arc)) {
    if (
      parameters.length > 1 ||
      parameters.some(({ tag, content }) => tag !== NULL || content.length > 0)
    ) {
      throw malformed('Falcon takes no algorithm parameters');
    }
    return FALCON[arc];
  }
  if (Number(arc) >= 2 && Number(arc) <= 20)
    throw unsupported(`a hybrid key, which joins Falcon with ECDSA or RSA (OID ${oid})`);
  const known = FOREIGN.find(([start]) => `${oid}.`.startsWith(`${start}.`));
  throw unsupported(`${known?.[1] ?? 'a key of an unknown algorithm'} (OID ${oid})`);
}

/** The current identifiers, 1.3.9999.3.11 and 1.3.9999.3.14. */
export const encodeAlgorithm = (degree: Degree): Uint8Array =>
  encode(SEQUENCE, encode(OID, [0x2b, 0xce, 0x0f, 0x03, degree === 512 ? 11 : 14]));
