// JSON Web Keys of type AKP, as in draft-ietf-cose-falcon.
import { FalconError } from '../core/base/errors.js';
import type { Degree } from '../core/scheme/suite.js';
import { quoted, toBase64, toUtf8 } from '../text/codecs.js';
import { isJsonObject, type JsonObject } from '../text/json.js';
import { decodeBase64 } from '../text/saved.js';
import { unsupported } from './algorithms.js';
import { malformed } from './der.js';
import { degreeOfKey, type FalconKey, publicKeyOf, secretKeyOf, suiteOf } from './key.js';
import { sha256 } from './sha256.js';

/** The `FN-DSA` names stand for FIPS 206, which round 3 is not: use them only for a peer that insists. */
export type AlgorithmName = `Falcon-${Degree}` | `FN-DSA-${Degree}`;

export interface Jwk {
  kty: 'AKP';
  alg: AlgorithmName;
  /** The thumbprint, unless another is given. */
  kid: string;
  pub: string;
  priv?: string;
}

/** The last two are other libraries' spellings. */
const NAME_STARTS = ['Falcon-', 'FN-DSA-', 'Falcon', 'FALCON'];

export const degreeOfAlgorithmName = (name: unknown): Degree | undefined =>
  ([512, 1024] as const).find((degree) =>
    NAME_STARTS.some((start) => name === `${start}${degree}`),
  );

/** The caller's choice of name for a key of this degree, or the default. */
export function algorithmName(degree: Degree, chosen: unknown = `Falcon-${degree}`): AlgorithmName {
  if (degreeOfAlgorithmName(chosen) === degree) return chosen as AlgorithmName;
  throw new TypeError(`alg must be 'Falcon-${degree}' or 'FN-DSA-${degree}' for this key`);
}

/** In characters. The longest key takes 3,074. */
const MOST_MEMBER = 65536;

function member(jwk: JsonObject, name: string): Uint8Array {
  const text = jwk[name];
  const bytes =
    typeof text === 'string' && text.length <= MOST_MEMBER ? decodeBase64(text) : undefined;
  if (!bytes) throw malformed(`the JWK's "${name}" is missing or is not base64url`);
  return bytes;
}

/** A JWK that names its uses must name ours. */
function checkUse({ use, key_ops: operations }: JsonObject, operation: 'sign' | 'verify'): void {
  if (operations !== undefined && !Array.isArray(operations))
    throw malformed('the JWK\'s "key_ops" is not an array');
  if ((use ?? 'sig') !== 'sig' || (operations && !operations.includes(operation)))
    throw new FalconError('INVALID_KEY', `the JWK's use or key_ops forbids ${operation}ing`);
}

export function readJwk(jwk: JsonObject): FalconKey {
  if (Array.isArray(jwk.keys) && jwk.kty === undefined) {
    if (jwk.keys.length !== 1) {
      throw new FalconError(
        'KEY_AMBIGUOUS',
        `this is a set of ${jwk.keys.length} keys: pick one, or use createKeySet from 'falcon-simd/jws'`,
      );
    }
    return readJwk(isJsonObject(jwk.keys[0]) ? { ...jwk.keys[0], keys: undefined } : {});
  }
  if (typeof jwk.kty !== 'string') throw malformed('the JSON has no "kty", so it is not a JWK');
  if (jwk.kty !== 'AKP') throw unsupported(`a JWK of type ${quoted(jwk.kty)}`);
  if (typeof jwk.alg !== 'string') throw malformed('the JWK has no "alg"');
  const degree = degreeOfAlgorithmName(jwk.alg);
  if (!degree) throw unsupported(`a JWK for the algorithm ${quoted(jwk.alg)}`);
  checkUse(jwk, jwk.priv === undefined ? 'verify' : 'sign');
  const publicKey = member(jwk, 'pub');
  // The draft's section 5.2 leaves no other form under its names.
  if (jwk.alg.startsWith('FN-DSA') && publicKey.length === suiteOf(degree).publicKeySize - 1)
    throw new FalconError(
      'INVALID_KEY',
      `the JWK's "pub" lacks its header byte, which ${jwk.alg} needs`,
    );
  if (jwk.priv === undefined) return publicKeyOf(degree, publicKey);
  const secretKey = member(jwk, 'priv');
  try {
    return secretKeyOf(degree, secretKey, [publicKey]);
  } finally {
    secretKey.fill(0);
  }
}

/** RFC 7638, over the members that the AKP type requires. */
export const thumbprintOf = (alg: AlgorithmName, publicKey: Uint8Array): string =>
  toBase64(
    sha256(toUtf8(JSON.stringify({ alg, kty: 'AKP', pub: toBase64(publicKey, 'base64url') }))),
    'base64url',
  );

export function writeJwk(key: FalconKey, chosen?: AlgorithmName, kid?: string): Jwk {
  const alg = algorithmName(degreeOfKey(key), chosen);
  if (kid !== undefined && typeof kid !== 'string') throw new TypeError('kid must be a string');
  const jwk: Jwk = {
    kty: 'AKP',
    alg,
    kid: kid ?? thumbprintOf(alg, key.publicKey),
    pub: toBase64(key.publicKey, 'base64url'),
  };
  return key.secretKey ? { ...jwk, priv: toBase64(key.secretKey, 'base64url') } : jwk;
}
