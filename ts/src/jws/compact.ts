// The parts of a compact JWS (RFC 7515).
import { type Bytes, typeName } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import type { AlgorithmName } from '../keys/jwk.js';
import { fromBase64, fromUtf8 } from '../text/codecs.js';
import { type JsonObject, parseJsonObject } from '../text/json.js';

/** In characters. */
export const MAX_TOKEN_SIZE = 1024 * 1024;

export interface Header extends JsonObject {
  alg: AlgorithmName;
  kid?: string;
  typ?: string;
}

export const malformed = (what: string): FalconError =>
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

export function splitToken(token: string): string[] {
  if (typeof token !== 'string')
    throw new TypeError(`token must be a string, not ${typeName(token)}`);
  if (token.length > MAX_TOKEN_SIZE)
    throw malformed(`length passes the limit of ${MAX_TOKEN_SIZE} characters`);
  const parts = token.split('.', 4);
  if (parts.length !== 3) throw malformed('form is not three parts with dots between');
  return parts;
}

export function decodePart(part: string, name: string): Bytes {
  const bytes = fromBase64(part, 'base64url');
  if (!bytes) throw malformed(`${name} is not canonical base64url`);
  return bytes;
}

/**
 * The header of a token of any algorithm. It verifies nothing, so anyone may have written it.
 *
 * @example const isOurs = decodeHeader(token).alg === 'Falcon-512';
 * @throws `FalconError`: `TOKEN_MALFORMED`.
 */
export const decodeHeader = (token: string): JsonObject =>
  readJsonPart(decodePart(splitToken(token)[0], 'header'), 'header');
