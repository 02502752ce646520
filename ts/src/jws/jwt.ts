// JSON Web Tokens (RFC 7519). All times are in seconds.
import { checkOptions } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { quoted, toUtf8 } from '../text/codecs.js';
import type { JsonObject } from '../text/json.js';
import { type Header, readJsonPart } from './compact.js';
import { seconds } from './seconds.js';
import { type SigningKey, type SignJwsOptions, serialise, signCompact } from './sign.js';
import { type KeyResolver, type VerifyingKey, verifyJws } from './verify.js';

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

/** An option that is `undefined` is not checked, so make sure that a setting has been read. */
export interface VerifyJwtOptions {
  /** `iss` must be one of these. */
  issuer?: string | readonly string[];
  /** `aud` must hold one of these. A token that has `aud` is refused without this option. */
  audience?: string | readonly string[];
  /** `sub` must be this. */
  subject?: string;
  /** The header's `typ` must be this, apart from case and a leading `application/`. */
  typ?: string;
  /** `iat` must be present, and at most this long ago. */
  maxTokenAge?: number;
  /** Slack on `exp`, `nbf` and `iat`; 0 unless given. */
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

function strings(
  value: string | readonly string[] | undefined,
  name: string,
): string[] | undefined {
  const list = value === undefined ? undefined : [value].flat();
  if (list && !list.every(isString))
    throw new TypeError(`options.${name} must be a string or an array of strings`);
  return list;
}

const REGISTERED = ['exp', 'nbf', 'iat', 'iss', 'sub', 'jti', 'aud'];
const wrongType = (name: string): TypeError => new TypeError(`claims.${name} has the wrong type`);

/** JSON would leave such a claim out in silence, and its check with it. */
function refuseVanishing(name: string): void {
  if (REGISTERED.includes(name)) throw wrongType(name);
}

/**
 * @example const token = await signJwt({ sub: 'alice' }, signer, { expiresIn: 600 });
 * @throws As `signJws`, or a `TypeError` for a registered claim of the wrong type.
 */
export async function signJwt(
  claims: Claims,
  key: SigningKey,
  options: SignJwtOptions = {},
): Promise<string> {
  checkOptions(options, ['kid', 'alg', 'header', 'expiresIn', 'now']);
  const { expiresIn, now = Math.floor(Date.now() / 1000) } = options;
  const [text, written] = serialise(claims, 'claims', refuseVanishing);
  const mistyped = mistypedClaim(written);
  if (mistyped) throw wrongType(mistyped);
  const members = [text.slice(1, -1)];
  if (expiresIn !== undefined) {
    if (written.exp !== undefined)
      throw new TypeError('give claims.exp or options.expiresIn, not both');
    members.push(
      `"exp":${seconds(seconds(now, 'now') + seconds(expiresIn, 'expiresIn'), 'expiresIn')}`,
    );
    if (written.iat === undefined) members.unshift(`"iat":${now}`);
  }
  return signCompact(toUtf8(`{${members.filter(Boolean).join(',')}}`), key, options, {
    typ: 'JWT',
  });
}

const refused = (why: string): FalconError => new FalconError('TOKEN_CLAIM', `the token's ${why}`);

function oneString(value: unknown, name: string): string | undefined {
  if (value === undefined || isString(value)) return value;
  throw new TypeError(`options.${name} must be a string`);
}

const mediaType = (typ: string): string => typ.toLowerCase().replace(/^application\//, '');

function checkTimes(
  { exp, nbf, iat }: Claims,
  now: number,
  tolerance: number,
  maxAge?: number,
): void {
  const expired = (why: string): FalconError =>
    new FalconError('TOKEN_EXPIRED', `the token ${why} seconds ago`);
  if (exp !== undefined && now - tolerance >= exp)
    throw expired(`expired ${Math.floor(now - exp)}`);
  // An iat in the future would pass any limit on the age.
  for (const start of maxAge === undefined ? [nbf] : [nbf, iat]) {
    if (start !== undefined && now + tolerance < start)
      throw new FalconError(
        'TOKEN_NOT_YET_VALID',
        `the token is not valid for another ${Math.ceil(start - now)} seconds`,
      );
  }
  if (maxAge === undefined) return;
  if (iat === undefined) throw refused('iat is missing, and maxTokenAge needs it');
  if (now - tolerance - iat > maxAge)
    throw expired(`is too old: it was issued ${Math.floor(now - iat)}`);
}

/**
 * Checks the signature, then the claims.
 *
 * @example const { payload } = await verifyJwt(token, keys, { issuer, audience, requiredClaims: ['exp'] });
 * @throws As `verifyJws`, or `TOKEN_EXPIRED`, `TOKEN_NOT_YET_VALID` or `TOKEN_CLAIM`.
 */
export async function verifyJwt(
  token: string,
  key: VerifyingKey | KeyResolver,
  options: VerifyJwtOptions = {},
): Promise<{ header: Header; payload: Claims }> {
  checkOptions(options, [
    'issuer',
    'audience',
    'subject',
    'typ',
    'maxTokenAge',
    'clockTolerance',
    'requiredClaims',
    'now',
  ]);
  const { now, maxTokenAge } = options;
  seconds(now ?? 0, 'now');
  if (maxTokenAge !== undefined) seconds(maxTokenAge, 'maxTokenAge');
  const tolerance = seconds(options.clockTolerance ?? 0, 'clockTolerance');
  const [issuers, audiences] = [
    strings(options.issuer, 'issuer'),
    strings(options.audience, 'audience'),
  ];
  const [subject, typ] = [oneString(options.subject, 'subject'), oneString(options.typ, 'typ')];
  const required = strings(options.requiredClaims, 'requiredClaims');

  const { header, payload } = await verifyJws(token, key);
  if (typ !== undefined && !(isString(header.typ) && mediaType(header.typ) === mediaType(typ)))
    throw refused(`typ is ${quoted(header.typ)}, not ${quoted(typ)}`);
  const claims: Claims = readJsonPart(payload, 'payload');
  const mistyped = mistypedClaim(claims);
  if (mistyped) throw refused(`${mistyped} has the wrong type`);
  const missing = required?.find((name) => !Object.hasOwn(claims, name));
  if (missing !== undefined) throw refused(`${missing || 'claim ""'} is missing`);
  // The clock is read now, since finding the key may have taken time.
  checkTimes(claims, now ?? Date.now() / 1000, tolerance, maxTokenAge);
  if (subject !== undefined && claims.sub !== subject)
    throw refused(`sub is ${quoted(claims.sub)}, which is not the expected subject`);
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
