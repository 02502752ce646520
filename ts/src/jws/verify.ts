// Verifying a compact JWS.
import { type Bytes, checkOptions } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { algorithmName } from '../keys/jwk.js';
import { degreeOfKey } from '../keys/key.js';
import { quoted, toUtf8 } from '../text/codecs.js';
import { isJsonObject, type JsonObject } from '../text/json.js';
import { decodePart, type Header, malformed, readJsonPart, splitToken } from './compact.js';
import {
  type KeySet,
  type PublicKeyLike,
  prepareKey,
  publicHalf,
  type TokenKey,
} from './key-set.js';
import type { RemoteKeySet } from './remote-key-set.js';

export type VerifyingKey = PublicKeyLike | KeySet | RemoteKeySet;

/** Chooses the key for a header that nothing has verified yet, or gives nothing to refuse it. */
export type KeyResolver = (
  header: JsonObject & { kid?: string },
) => VerifyingKey | null | undefined | Promise<VerifyingKey | null | undefined>;

function candidatesOf(key: PublicKeyLike | KeySet, kid: string | undefined): TokenKey[] {
  if (isJsonObject(key) && 'find' in key) return (key as unknown as KeySet).find(kid);
  const given = key as PublicKeyLike;
  const half = publicHalf(given);
  return [prepareKey(half, algorithmName(degreeOfKey(half), given.alg))];
}

function checkSignature(
  candidates: TokenKey[],
  alg: unknown,
  signature: Uint8Array,
  signed: Uint8Array,
): void {
  const matching = candidates.filter((key) => key.alg === alg);
  if (matching.length === 0)
    throw new FalconError(
      'TOKEN_ALGORITHM',
      `the token's alg is ${quoted(alg)}, but the key's is "${candidates[0].alg}"`,
    );
  // Under our own name a token has one encoding. Under the others, both compressed and padded occur.
  const lenient = !matching[0].alg.startsWith('Falcon-') && signature[0] >> 4 === 3;
  if (
    !matching.some(({ verifier }) =>
      verifier.verify(signature, signed, lenient ? { format: 'any' } : undefined),
    )
  )
    throw new FalconError('INVALID_SIGNATURE', "the token's signature is not valid");
}

/**
 * The key, never the token, fixes the algorithm.
 *
 * @example const { header, payload } = await verifyJws(token, { publicKey });
 * @throws `FalconError`: `INVALID_SIGNATURE`, `KEY_SET_UNAVAILABLE`, or a code that starts with `TOKEN_`.
 */
export async function verifyJws(
  token: string,
  key: VerifyingKey | KeyResolver,
  options: Record<string, undefined> = {},
): Promise<{ header: Header; payload: Bytes }> {
  // Claims options here mean that the caller wanted verifyJwt.
  checkOptions(options, []);
  const [head, payload, signature] = splitToken(token).map((part, i) =>
    decodePart(part, ['header', 'payload', 'signature'][i]),
  );
  const header = readJsonPart(head, 'header');
  const { alg, kid } = header;
  if ('crit' in header)
    throw new FalconError(
      'TOKEN_CRITICAL',
      `the token needs extensions that we lack: crit is ${quoted(header.crit)}`,
    );
  if (kid !== undefined && typeof kid !== 'string') throw malformed('kid is not a string');
  // The resolver gets a copy, so that the header that we return is the one that was signed.
  const chosen = typeof key === 'function' ? await key(readJsonPart(head, 'header')) : key;
  if (typeof key === 'function' && !chosen)
    throw new FalconError('TOKEN_KEY_UNKNOWN', 'the resolver has no key for this token');
  const signed = toUtf8(token.slice(0, token.lastIndexOf('.')));
  const check = (keys: PublicKeyLike | KeySet): void =>
    checkSignature(candidatesOf(keys, kid), alg, signature, signed);
  if (isJsonObject(chosen) && 'consult' in chosen)
    await (chosen as unknown as RemoteKeySet).consult(check, kid);
  else check(chosen as PublicKeyLike | KeySet);
  return { header: header as Header, payload };
}
