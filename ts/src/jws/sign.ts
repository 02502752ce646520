// Signing a compact JWS.
import { bytesOf, checkOptions, typeName } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { selection } from '../core/engine/selection.js';
import { signingScheme } from '../core/scheme/signing.js';
import { type Degree, degreeOfKeyBytes } from '../core/scheme/suite.js';
import { type AlgorithmName, algorithmName, readJwk } from '../keys/jwk.js';
import { suiteOf } from '../keys/key.js';
import { toBase64, toUtf8 } from '../text/codecs.js';
import { isJsonObject, type JsonObject, stringifyWithin } from '../text/json.js';
import { MAX_TOKEN_SIZE } from './compact.js';
import { notAKey } from './key-set.js';

/** A prepared round-3 signer, local or in a pool, a private JWK, or anything with a secret key. */
export type SigningKey = (
  | { scheme: string; sign(message: Uint8Array): Uint8Array | Promise<Uint8Array> }
  | { secretKey?: Uint8Array }
  | { kty: string }
) & { kid?: string; alg?: string };

export interface SignJwsOptions {
  /** These two default to the key's own. */
  kid?: string;
  alg?: AlgorithmName;
  /** More members for the protected header. */
  header?: JsonObject;
}

interface TokenSigner {
  degree: Degree;
  sign(message: Uint8Array): Uint8Array | Promise<Uint8Array>;
  /** Our own copy of the key, to be wiped. */
  copy?: Uint8Array;
}

function signerOf(key: SigningKey): TokenSigner {
  if (typeName(key) === 'Object' && 'sign' in key) {
    const degree = ([512, 1024] as const).find(
      (n) => key.scheme === `falcon${n}` || key.scheme === `falcon${n}padded`,
    );
    if (!degree)
      throw new TypeError('key must be a signer of falcon512, falcon1024 or their padded forms');
    return { degree, sign: (message) => key.sign(message) };
  }
  const copy = isJsonObject(key) && 'kty' in key ? readJwk(key).secretKey : undefined;
  const given = copy ?? Object(key).secretKey;
  if (given === undefined) throw notAKey('a signer, a private JWK or an object with a secretKey');
  const secretKey = bytesOf(given, 'key.secretKey');
  const degree = degreeOfKeyBytes(secretKey);
  return {
    degree,
    copy,
    sign: (message) => signingScheme(suiteOf(degree), selection).sign(message, secretKey),
  };
}

/** The bytes of header and payload that fit a token, with 2,000 characters left for the signature. */
const MOST_BYTES = Math.floor(((MAX_TOKEN_SIZE - 2000) * 3) / 4);

const tooLarge = (): FalconError =>
  new FalconError(
    'INVALID_LENGTH',
    `the token would pass the limit of ${MAX_TOKEN_SIZE} characters`,
  );

/** Serialises the caller's object once, and reads that text back, so that what is checked is what
 * is signed. `visit` sees each member as it is written. */
export function serialise(
  value: unknown,
  name: string,
  onDropped?: (name: string) => void,
): [string, JsonObject] {
  const refuse = (why: string): FalconError => new FalconError('INVALID_LENGTH', `${name} ${why}`);
  const text = isJsonObject(value)
    ? stringifyWithin(value, MOST_BYTES, refuse, onDropped)
    : undefined;
  if (text?.[0] !== '{') throw new TypeError(`${name} must be an object`);
  if (text.length > MOST_BYTES) throw tooLarge();
  return [text, JSON.parse(text)];
}

/** `defaults` are members of the header that the options may replace. */
export async function signCompact(
  given: Uint8Array,
  key: SigningKey,
  options: SignJwsOptions,
  defaults: JsonObject = {},
): Promise<string> {
  const { header: extra } = options;
  const header = extra === undefined ? {} : serialise(extra, 'options.header')[1];
  const { kid = header.kid ?? key?.kid, alg = key?.alg } = options;
  if (kid !== undefined && typeof kid !== 'string') throw new TypeError('kid must be a string');
  const reserved = ['alg', 'crit', 'b64'].find((name) => Object.hasOwn(header, name));
  if (reserved) throw new TypeError(`options.header cannot set "${reserved}"`);
  if ((kid?.length ?? 0) > MOST_BYTES) throw tooLarge();
  const { degree, sign, copy } = signerOf(key);
  try {
    const head = toUtf8(
      JSON.stringify({ alg: algorithmName(degree, alg), ...defaults, ...header, kid }),
    );
    const payload = bytesOf(given, 'payload');
    if (head.length + payload.length > MOST_BYTES) throw tooLarge();
    const signed = `${toBase64(head, 'base64url')}.${toBase64(payload, 'base64url')}`;
    const signature = await sign(toUtf8(signed));
    // Dropping a padded signature's zeros gives the compressed one.
    const end = signature.findLastIndex((byte) => byte !== 0) + 1;
    return `${signed}.${toBase64(signature.subarray(0, end), 'base64url')}`;
  } finally {
    copy?.fill(0);
  }
}

/**
 * @example const token = await signJws(bytes, signer, { kid: 'release-2026' });
 * @throws `FalconError`: `INVALID_KEY`, or `INVALID_LENGTH` for a token that `verifyJws` would refuse.
 */
export async function signJws(
  payload: Uint8Array,
  key: SigningKey,
  options: SignJwsOptions = {},
): Promise<string> {
  checkOptions(options, ['kid', 'alg', 'header']);
  return signCompact(payload, key, options);
}
