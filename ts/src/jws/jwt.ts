// JSON Web Tokens (RFC 7519). All times are in seconds.
import { checkOptions } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { quoted, toUtf8 } from '../text/codecs.js';
import { isJsonObject, type JsonObject } from '../text/json.js';
import {
  type Header,
  headerOption,
  readJsonPart,
  type SigningKey,
  type SignJwsOptions,
  signJws,
  type VerifyingKey,
  verifyJws,
} from './compact.js';

export interface Claims extends JsonObject {
  iss?: string;
  sub?: string;
  aud?: string | string[];
  exp?: number;
  nbf?: number;
  iat?: number;
  jti?: string;
}

export interface SignJwtOptions extends SignJwsOptions {
  /** Sets `iat` and `exp`. */
  expiresIn?: number;
  /** In place of the clock. */
  now?: number;
}

export interface VerifyJwtOptions {
  /** `iss` must be one of these. */
  issuer?: string | readonly string[];
  /** `aud` must hold one of these. A token that has `aud` is refused without this option. */
  audience?: string | readonly string[];
  /** Slack on `exp` and `nbf`; 0 unless given. */
  clockTolerance?: number;
  /** Claims that must be present, such as `exp`. */
  requiredClaims?: readonly string[];
  /** In place of the clock. */
  now?: number;
}

const isString = (value: unknown): value is string => typeof value === 'string';

/** The first registered claim that has the wrong type. */
const mistypedClaim = (claims: JsonObject): string | undefined =>
  ['exp', 'nbf', 'iat'].find(
    (name) => claims[name] !== undefined && !Number.isFinite(claims[name]),
  ) ??
  ['iss', 'sub', 'jti'].find((name) => claims[name] !== undefined && !isString(claims[name])) ??
  (claims.aud === undefined || [claims.aud].flat().every(isString) ? undefined : 'aud');

function seconds(value: number, name: string): number {
  if (!Number.isFinite(value) || value < 0)
    throw new TypeError(`options.${name} must be a number of seconds, 0 or more`);
  return value;
}

function strings(
  value: string | readonly string[] | undefined,
  name: string,
): string[] | undefined {
  const list = value === undefined ? undefined : [value].flat();
  if (list && !list.every(isString))
    throw new TypeError(`options.${name} must be a string or an array of strings`);
  return list;
}

export async function signJwt(
  claims: Claims,
  key: SigningKey,
  options: SignJwtOptions = {},
): Promise<string> {
  if (!isJsonObject(claims)) throw new TypeError('claims must be an object');
  checkOptions(options, ['kid', 'alg', 'header', 'expiresIn', 'now']);
  const { expiresIn, now = Math.floor(Date.now() / 1000), ...rest } = options;
  if (expiresIn !== undefined && claims.exp !== undefined)
    throw new TypeError('give claims.exp or options.expiresIn, not both');
  const timed =
    expiresIn === undefined
      ? claims
      : { iat: now, ...claims, exp: seconds(now, 'now') + seconds(expiresIn, 'expiresIn') };
  const mistyped = mistypedClaim(timed);
  if (mistyped) throw new TypeError(`claims.${mistyped} has the wrong type`);
  return signJws(toUtf8(JSON.stringify(timed)), key, {
    ...rest,
    header: { typ: 'JWT', ...headerOption(options) },
  });
}

const refused = (why: string): FalconError => new FalconError('TOKEN_CLAIM', `the token's ${why}`);

/** Rejects with a `FalconError` unless the signature and the claims are sound. */
export async function verifyJwt(
  token: string,
  key: VerifyingKey,
  options: VerifyJwtOptions = {},
): Promise<{ header: Header; payload: Claims }> {
  checkOptions(options, ['issuer', 'audience', 'clockTolerance', 'requiredClaims', 'now']);
  const now = seconds(options.now ?? Date.now() / 1000, 'now');
  const tolerance = seconds(options.clockTolerance ?? 0, 'clockTolerance');
  const [issuers, audiences] = [
    strings(options.issuer, 'issuer'),
    strings(options.audience, 'audience'),
  ];
  const required = strings(options.requiredClaims, 'requiredClaims');

  const { header, payload } = await verifyJws(token, key);
  const claims: Claims = readJsonPart(payload, 'payload');
  const mistyped = mistypedClaim(claims);
  if (mistyped) throw refused(`${mistyped} has the wrong type`);
  const missing = required?.find((name) => !Object.hasOwn(claims, name));
  if (missing) throw refused(`${missing} is missing`);
  if (claims.exp !== undefined && now - tolerance >= claims.exp) {
    throw new FalconError(
      'TOKEN_EXPIRED',
      `the token expired ${Math.floor(now - claims.exp)} seconds ago`,
    );
  }
  if (claims.nbf !== undefined && now + tolerance < claims.nbf) {
    throw new FalconError(
      'TOKEN_NOT_YET_VALID',
      `the token is not valid for another ${Math.ceil(claims.nbf - now)} seconds`,
    );
  }
  if (issuers && !issuers.includes(claims.iss as string))
    throw refused(`iss is ${quoted(claims.iss)}, which is not an expected issuer`);
  if (
    (audiences || claims.aud !== undefined) &&
    ![claims.aud].flat().some((name) => audiences?.includes(name as string))
  ) {
    throw refused(
      `aud is ${quoted(claims.aud)}, which ${audiences ? 'is not an expected audience' : 'needs the audience option'}`,
    );
  }
  return { header, payload: claims };
}
