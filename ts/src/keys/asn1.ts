// SPKI, PKCS#8 and X.509. docs/keys.md names the layouts.
import { type Bytes, concatBytes } from '../core/base/arguments.js';
import type { Degree } from '../core/scheme/suite.js';
import { encodeAlgorithm, encrypted, keyOfAlgorithm, type Oid, unsupported } from './algorithms.js';
import {
  BIT_STRING,
  bitsOf,
  contentOf,
  type Element,
  elements,
  encode,
  extent,
  INTEGER,
  malformed,
  OCTET_STRING,
  OID,
  oidText,
  only,
  SEQUENCE,
  TAGGED,
  UTF8_STRING,
} from './der.js';
import { degreeOfKey, type FalconKey, publicKeyOf, secretKeyOf, suiteOf } from './key.js';

export type Layout = 'bouncycastle' | 'oqs';

/** Context tag [1], as an implicit BIT STRING. */
const PUBLIC_KEY_FIELD = 0x81;

/** The raw key, or SEQUENCE { OCTET STRING h } as Bouncy Castle writes it. */
function unwrapPublicKey(bytes: Uint8Array, degree: Degree): Uint8Array {
  if (bytes.length <= suiteOf(degree).publicKeySize || bytes[0] !== SEQUENCE) return bytes;
  return only(only(bytes, SEQUENCE, 'the public key'), OCTET_STRING, 'the public key');
}

function readSpki([algorithm, key, ...rest]: Element[]): FalconKey {
  return keyOfAlgorithm(algorithm, (degree) => {
    if (rest.length > 0) throw malformed('fields follow the public key');
    return publicKeyOf(
      degree,
      unwrapPublicKey(bitsOf(contentOf(key, BIT_STRING, 'a public key')), degree),
    );
  });
}

/** The public keys among the optional fields that can follow a secret key. */
function storedPublicKeys(fields: Element[], degree: Degree): Uint8Array[] {
  return fields.flatMap(({ tag, content }) => {
    if (tag === TAGGED) return [];
    if (tag === SEQUENCE) return [only(content, OCTET_STRING, 'the stored public key')];
    if (tag !== PUBLIC_KEY_FIELD && tag !== TAGGED + 1)
      throw malformed('an unknown field follows the secret key');
    const bits =
      tag === PUBLIC_KEY_FIELD ? content : only(content, BIT_STRING, 'the stored public key');
    return [unwrapPublicKey(bitsOf(bits), degree)];
  });
}

function checkVersion(element: Element | undefined): void {
  const version = contentOf(element, INTEGER, 'a version');
  if (version.length !== 1 || version[0] > 1) throw malformed('its version is neither 0 nor 1');
}

/** A version, then the whole secret key or its three polynomials. */
function readSecretFields(
  [version, ...fields]: Element[],
  degree: Degree,
  stored: Uint8Array[],
): FalconKey {
  checkVersion(version);
  const count = fields[1]?.tag === OCTET_STRING ? 3 : 1;
  const parts = Array.from({ length: count }, (_, i) =>
    contentOf(fields[i], OCTET_STRING, 'a part of the secret key'),
  );
  if (count === 3 && (parts[0].length !== parts[1].length || parts[2].length !== degree)) {
    throw malformed(`f, g and F do not have the lengths of Falcon-${degree}`);
  }
  const joined = concatBytes(...parts);
  try {
    return secretKeyOf(degree, joined, [
      ...stored,
      ...storedPublicKeys(fields.slice(count), degree),
    ]);
  } finally {
    joined.fill(0);
  }
}

function readPkcs8([version, algorithm, key, ...optional]: Element[]): FalconKey {
  if (algorithm?.tag === INTEGER) throw unsupported('an RSA or DSA key');
  if (algorithm?.tag === OCTET_STRING) throw unsupported('an elliptic-curve key');
  if (version.content[0] === 3) throw unsupported('a PKCS#12 file');
  checkVersion(version);
  return keyOfAlgorithm(algorithm, (degree) => readPrivateKey(key, optional, degree));
}

function readPrivateKey(key: Element | undefined, optional: Element[], degree: Degree): FalconKey {
  const stored = storedPublicKeys(optional, degree);
  const outer = contentOf(key, OCTET_STRING, 'a secret key');
  const wrapped = outer[0] === OCTET_STRING;
  const inner = wrapped ? only(outer, OCTET_STRING, 'the secret key') : outer;
  if (inner[0] === SEQUENCE) {
    // The one writer that wraps a SEQUENCE gives it a wrong length. The wrapper's is right.
    const fields = wrapped
      ? inner.subarray(extent(inner)[0])
      : only(inner, SEQUENCE, 'the secret key');
    return readSecretFields(elements(fields), degree, stored);
  }
  const { secretKeySize, publicKeySize } = suiteOf(degree);
  if (inner.length !== secretKeySize + publicKeySize) return secretKeyOf(degree, inner, stored);
  return secretKeyOf(degree, inner.subarray(0, secretKeySize), [
    ...stored,
    inner.subarray(secretKeySize),
  ]);
}

const isTime = ({ tag }: Element): boolean => tag === 0x17 || tag === 0x18;

/** Takes the key out of a certificate or a request for one. It validates nothing else. */
function readCertificate(signedPart: Element[]): FalconKey {
  // A certificate has its times one level down.
  if (signedPart.some(isTime)) throw unsupported('a certificate revocation list');
  const isRequest = signedPart.length <= 4;
  if (isRequest && (signedPart[0]?.tag !== INTEGER || signedPart[2]?.tag !== SEQUENCE))
    throw unsupported('some other DER structure');
  const key = signedPart[isRequest ? 2 : signedPart[0].tag === TAGGED ? 6 : 5];
  return readSpki(elements(contentOf(key, SEQUENCE, "the certificate's key")));
}

/** CMS starts with its content type. Its length is often indefinite, which nothing else here takes. */
function refuseCms(bytes: Uint8Array): void {
  const [inner] = extent(bytes);
  if (bytes[0] !== SEQUENCE || bytes[inner] !== OID) return;
  const type = oidText(bytes.subarray(...extent(bytes, inner)));
  if (/^1\.2\.840\.113549\.1\.(7|9\.16\.1)\./.test(type))
    throw unsupported('a CMS (PKCS#7) message');
}

export function readDer(bytes: Uint8Array): FalconKey {
  refuseCms(bytes);
  const fields = elements(only(bytes, SEQUENCE, 'the outer SEQUENCE'));
  if (fields[0]?.tag === INTEGER) return readPkcs8(fields);
  if (fields[0]?.tag === UTF8_STRING)
    throw unsupported('a key of BUFF or of the FN-DSA draft, which the falcon-simd command reads');
  const first = elements(contentOf(fields[0], SEQUENCE, 'the fields of a key or a certificate'));
  if (first[0]?.tag !== OID) return readCertificate(first);
  if (fields[1]?.tag === OCTET_STRING) throw encrypted(bytes);
  return readSpki(fields);
}

export function writeDer(key: FalconKey, layout: Layout, oid: Oid): Bytes {
  const degree = degreeOfKey(key);
  const { publicKey, secretKey } = key;
  if (!secretKey)
    return encode(SEQUENCE, encodeAlgorithm(degree, oid), encode(BIT_STRING, [0], publicKey));
  const small = (secretKey.length - 1 - degree) / 2;
  const part = (start: number, end?: number): Bytes =>
    encode(OCTET_STRING, secretKey.subarray(start, end));
  const content =
    layout === 'oqs'
      ? encode(OCTET_STRING, secretKey, publicKey)
      : encode(
          SEQUENCE,
          encode(INTEGER, [0]),
          part(1, 1 + small),
          part(1 + small, -degree),
          part(-degree),
          encode(SEQUENCE, encode(OCTET_STRING, publicKey.subarray(1))),
        );
  return encode(
    SEQUENCE,
    encode(INTEGER, [0]),
    encodeAlgorithm(degree, oid),
    encode(OCTET_STRING, content),
  );
}
