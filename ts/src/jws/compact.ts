// Compact JWS (RFC 7515).
import { type Bytes, checkBytes, checkOptions, typeName } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { selection } from '../core/engine/selection.js';
import { signingScheme } from '../core/scheme/signing.js';
import { type Degree, degreeOfKeyBytes } from '../core/scheme/suite.js';
import { type AlgorithmName, algorithmName, readJwk } from '../keys/jwk.js';
import { degreeOfKey, suiteOf } from '../keys/key.js';
import { fromBase64, fromUtf8, quoted, toBase64, toUtf8 } from '../text/codecs.js';
import { isJsonObject, type JsonObject, parseJsonObject } from '../text/json.js';
import {
  type KeySet,
  notAKey,
  type PublicKeyLike,
  prepareKey,
  publicHalf,
  type TokenKey,
} from './key-set.js';

/** In characters. */
export const MAX_TOKEN_SIZE = 1024 * 1024;

export interface Header extends JsonObject {
  alg: AlgorithmName;
  kid?: string;
  typ?: string;
}

/** A prepared round-3 signer, local or in a pool, a private JWK, or anything with a secret key. */
export type SigningKey = (
  | { scheme: string; sign(message: Uint8Array): Uint8Array | Promise<Uint8Array> }
  | { secretKey?: Uint8Array }
  | { kty: string }
) & { kid?: string; alg?: string };

export type VerifyingKey = PublicKeyLike | KeySet;

export interface SignJwsOptions {
  /** These two default to the key's own. */
  kid?: string;
  alg?: AlgorithmName;
  /** More members for the protected header. */
  header?: JsonObject;
}

function signerOf(key: SigningKey): {
  degree: Degree;
  sign(message: Uint8Array): Uint8Array | Promise<Uint8Array>;
} {
  if (typeName(key) === 'Object' && 'sign' in key) {
    const degree = ([512, 1024] as const).find(
      (n) => key.scheme === `falcon${n}` || key.scheme === `falcon${n}padded`,
    );
    if (!degree)
      throw new TypeError('key must be a signer of falcon512, falcon1024 or their padded forms');
    return { degree, sign: (message) => key.sign(message) };
  }
  const { secretKey } = isJsonObject(key) && 'kty' in key ? readJwk(key) : Object(key);
  if (secretKey === undefined)
    throw notAKey('a signer, a private JWK or an object with a secretKey');
  checkBytes(secretKey, 'key.secretKey');
  const degree = degreeOfKeyBytes(secretKey);
  return {
    degree,
    sign: (message) => signingScheme(suiteOf(degree), selection).sign(message, secretKey),
  };
}

export function headerOption({ header = {} }: SignJwsOptions): JsonObject {
  if (!isJsonObject(header)) throw new TypeError('options.header must be an object');
  return header;
}

export async function signJws(
  payload: Uint8Array,
  key: SigningKey,
  options: SignJwsOptions = {},
): Promise<string> {
  checkBytes(payload, 'payload');
  checkOptions(options, ['kid', 'alg', 'header']);
  const header = headerOption(options);
  const { kid = header.kid ?? key?.kid, alg = key?.alg } = options;
  if (kid !== undefined && typeof kid !== 'string') throw new TypeError('kid must be a string');
  const reserved = ['alg', 'crit', 'b64'].find((name) => name in header);
  if (reserved) throw new TypeError(`options.header cannot set "${reserved}"`);
  const { degree, sign } = signerOf(key);
  const head = toUtf8(JSON.stringify({ alg: algorithmName(degree, alg), ...header, kid }));
  const signed = `${toBase64(head, 'base64url')}.${toBase64(payload, 'base64url')}`;
  if (signed.length + 2000 > MAX_TOKEN_SIZE)
    throw new FalconError(
      'INVALID_LENGTH',
      `the token would pass the limit of ${MAX_TOKEN_SIZE} characters`,
    );
  const signature = await sign(toUtf8(signed));
  // Dropping a padded signature's zeros gives the compressed one.
  const end = signature.findLastIndex((byte) => byte !== 0) + 1;
  return `${signed}.${toBase64(signature.subarray(0, end), 'base64url')}`;
}

const malformed = (what: string): FalconError =>
  new FalconError('TOKEN_MALFORMED', `the token's ${what}`);

export function readJsonPart(bytes: Uint8Array, name: string): JsonObject {
  let text: string;
  try {
    text = fromUtf8(bytes);
  } catch {
    throw malformed(`${name} is not UTF-8`);
  }
  const parsed = parseJsonObject(text);
  if (typeof parsed === 'string') throw malformed(`${name} ${parsed}`);
  return parsed;
}

function splitToken(token: string): Bytes[] {
  if (typeof token !== 'string')
    throw new TypeError(`token must be a string, not ${typeName(token)}`);
  if (token.length > MAX_TOKEN_SIZE)
    throw malformed(`length passes the limit of ${MAX_TOKEN_SIZE} characters`);
  const parts = token.split('.', 4);
  if (parts.length !== 3) throw malformed('form is not three parts with dots between');
  return parts.map((part, i) => {
    const bytes = fromBase64(part, 'base64url');
    if (!bytes)
      throw malformed(`${['header', 'payload', 'signature'][i]} is not canonical base64url`);
    return bytes;
  });
}

function chooseKey(key: VerifyingKey, kid: string | undefined): TokenKey {
  if (isJsonObject(key) && 'find' in key) return (key as unknown as KeySet).find(kid);
  const given = key as PublicKeyLike;
  const half = publicHalf(given);
  return prepareKey(half, algorithmName(degreeOfKey(half), given.alg));
}

/** Rejects with a `FalconError` unless the token is sound. The key, never the token, fixes the algorithm. */
export async function verifyJws(
  token: string,
  key: VerifyingKey,
  options: Record<string, undefined> = {},
): Promise<{ header: Header; payload: Bytes }> {
  // Claims options here mean that the caller wanted verifyJwt.
  checkOptions(options, []);
  const [head, payload, signature] = splitToken(token);
  const header = readJsonPart(head, 'header');
  if ('crit' in header)
    throw new FalconError(
      'TOKEN_CRITICAL',
      `the token needs extensions that we lack: crit is ${quoted(header.crit)}`,
    );
  if (header.kid !== undefined && typeof header.kid !== 'string')
    throw malformed('kid is not a string');
  const { alg, verifier } = chooseKey(key, header.kid);
  if (header.alg !== alg)
    throw new FalconError(
      'TOKEN_ALGORITHM',
      `the token's alg is ${quoted(header.alg)}, but the key's is "${alg}"`,
    );
  // Under our own name a token has one encoding. The JOSE draft shows both compressed and padded.
  const lenient = alg.startsWith('FN-DSA') && signature[0] >> 4 === 3;
  const signed = toUtf8(token.slice(0, token.lastIndexOf('.')));
  if (!verifier.verify(signature, signed, lenient ? { format: 'any' } : undefined)) {
    throw new FalconError('INVALID_SIGNATURE', "the token's signature is not valid");
  }
  return { header: header as Header, payload };
}
