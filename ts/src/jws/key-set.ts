import { FalconError } from '../core/base/errors.js';
import { selection } from '../core/engine/selection.js';
import { type Verifier, verifyingScheme } from '../core/scheme/verifying.js';
import { type AlgorithmName, type Jwk, readJwk, writeJwk } from '../keys/jwk.js';
import {
  degreeOfKey,
  type FalconKey,
  type KeyLike,
  publicKeyOf,
  suiteOf,
  withCheckedKey,
} from '../keys/key.js';
import { quoted } from '../text/codecs.js';
import { isJsonObject } from '../text/json.js';

/** A JWK, or a key or signer with an optional `kid` and `alg`. Only its public half is used. */
export type PublicKeyLike = (KeyLike | { kty: string }) & { kid?: string; alg?: string };

/** A prepared public key, and the one algorithm name that it answers to. */
export interface TokenKey {
  alg: AlgorithmName;
  verifier: Verifier;
}

/** Prepared public keys, by `kid`. `JSON.stringify` gives the JWK Set to publish. */
export interface KeySet {
  /** @internal The keys to try: at least one. */
  readonly find: (kid: string | undefined) => TokenKey[];
  toJSON(): { keys: Jwk[] };
}

/** Says what to do with the things that people pass by mistake. */
export function notAKey(wanted: string): TypeError {
  return new TypeError(
    `key must be ${wanted}; read a file with importKey, put raw bytes in { publicKey } or { secretKey }, and pass a JWK Set to createKeySet`,
  );
}

export function publicHalf(given: PublicKeyLike): FalconKey {
  if (isJsonObject(given) && 'kty' in given) return readJwk({ ...given, priv: undefined });
  const { publicKey, secretKey } = Object(given) as KeyLike;
  if (!publicKey && !secretKey) throw notAKey('a key set, a JWK or an object with a publicKey');
  return withCheckedKey(publicKey ? { publicKey } : { secretKey }, (key) =>
    publicKeyOf(degreeOfKey(key), key.publicKey),
  );
}

export const prepareKey = (key: FalconKey, alg: AlgorithmName): TokenKey => ({
  alg,
  verifier: verifyingScheme(suiteOf(degreeOfKey(key)), selection).verifier(key.publicKey),
});

/** A published set may hold keys of other algorithms, uses or encodings. RFC 7517 says to skip those. */
function isUsable(jwk: unknown): boolean {
  try {
    return (
      isJsonObject(jwk) &&
      jwk.kty === 'AKP' &&
      typeof (jwk.kid ?? '') === 'string' &&
      Boolean(publicHalf(jwk as PublicKeyLike))
    );
  } catch (error) {
    if (error instanceof FalconError && error.code.includes('KEY')) return false;
    throw error;
  }
}

/** A token with no `kid` is tried against each key of a set of at most this many. */
export const MAX_KEYS_TRIED = 8;

/**
 * Takes keys, or a parsed JWK Set. A key without a `kid` goes by its thumbprint.
 *
 * @example const keys = createKeySet([{ ...current, kid: '2026' }, { ...retiring, kid: '2025' }]);
 * @throws `FalconError`: for an array, `INVALID_KEY` or `KEY_AMBIGUOUS`. A JWK Set's unusable members are skipped.
 */
export function createKeySet(
  source: readonly PublicKeyLike[] | { keys: readonly object[] },
): KeySet {
  const isOwn = Array.isArray(source);
  const listed: unknown = isOwn ? source : source?.keys;
  if (!Array.isArray(listed))
    throw new TypeError('createKeySet takes an array of keys, or a JWK Set');
  const members: PublicKeyLike[] = isOwn ? listed : listed.filter(isUsable);
  const all = members.map((member) => {
    const key = publicHalf(member);
    const jwk = writeJwk(key, member.alg as AlgorithmName, member.kid ?? undefined);
    return { ...prepareKey(key, jwk.alg), jwk };
  });
  // Somebody else's set is not lost over a kid that it gives twice: both keys are tried.
  const byId = new Map<string, TokenKey[]>();
  for (const key of all) {
    const { kid } = key.jwk;
    if (isOwn && byId.has(kid))
      throw new FalconError('KEY_AMBIGUOUS', `two keys have the kid ${quoted(kid)}`);
    byId.set(kid, [...(byId.get(kid) ?? []), key]);
  }
  return {
    find(kid) {
      const found = kid === undefined ? all : (byId.get(kid) ?? []);
      if (found.length > 0 && found.length <= MAX_KEYS_TRIED) return found;
      const count =
        found.length > 0
          ? `${found.length} keys, of which at most ${MAX_KEYS_TRIED} may be tried`
          : 'no usable key';
      throw new FalconError(
        'TOKEN_KEY_UNKNOWN',
        kid === undefined
          ? `the token has no kid, and the set has ${count}`
          : `with the kid ${quoted(kid)}, the set has ${count}`,
      );
    },
    toJSON: () => ({ keys: all.map(({ jwk }) => ({ ...jwk })) }),
  };
}
