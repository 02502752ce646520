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
import { isJsonObject, type JsonObject } from '../text/json.js';

/** A JWK, or a key or signer with an optional `kid` and `alg`. Only its public half is used. */
export type PublicKeyLike = (KeyLike | { kty: string }) & { kid?: string; alg?: string };

/** A prepared public key, and the one algorithm name that it answers to. */
export interface TokenKey {
  alg: AlgorithmName;
  verifier: Verifier;
}

/** Prepared public keys, by `kid`. `JSON.stringify` gives the JWK Set to publish. */
export interface KeySet {
  /** @internal With no `kid`, a set of one key gives that key. */
  readonly find: (kid: string | undefined) => TokenKey;
  toJSON(): { keys: Jwk[] };
}

/** Says what to do with the things that people pass by mistake. */
export function notAKey(wanted: string): TypeError {
  return new TypeError(
    `key must be ${wanted}; read a file with importKey, put raw bytes in { publicKey } or { secretKey }, and pass a JWK Set to createKeySet`,
  );
}

const isForVerifying = (jwk: JsonObject): boolean =>
  (jwk.use ?? 'sig') === 'sig' && (!Array.isArray(jwk.key_ops) || jwk.key_ops.includes('verify'));

export function publicHalf(given: PublicKeyLike): FalconKey {
  if (isJsonObject(given) && 'kty' in given) {
    if (!isForVerifying(given))
      throw new FalconError('INVALID_KEY', "the JWK's use or key_ops forbids verifying");
    return readJwk({ ...given, priv: undefined });
  }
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
    return isJsonObject(jwk) && jwk.kty === 'AKP' && Boolean(publicHalf(jwk as PublicKeyLike));
  } catch (error) {
    if (error instanceof FalconError && error.code.includes('KEY')) return false;
    throw error;
  }
}

/** Takes keys, or a parsed JWK Set. A key without a `kid` goes by its thumbprint. */
export function createKeySet(
  source: readonly PublicKeyLike[] | { keys: readonly object[] },
): KeySet {
  const listed: unknown = Array.isArray(source) ? source : source?.keys;
  if (!Array.isArray(listed))
    throw new TypeError('createKeySet takes an array of keys, or a JWK Set');
  const members: PublicKeyLike[] = Array.isArray(source) ? listed : listed.filter(isUsable);
  const byId = new Map<string, TokenKey & { jwk: Jwk }>();
  for (const member of members) {
    const key = publicHalf(member);
    const jwk = writeJwk(key, member.alg as AlgorithmName, member.kid);
    if (byId.has(jwk.kid))
      throw new FalconError('KEY_AMBIGUOUS', `two keys have the kid ${quoted(jwk.kid)}`);
    byId.set(jwk.kid, { ...prepareKey(key, jwk.alg), jwk });
  }
  return {
    find(kid) {
      const found = kid === undefined ? byId.size === 1 && [...byId.values()][0] : byId.get(kid);
      if (found) return found;
      throw new FalconError(
        'TOKEN_KEY_UNKNOWN',
        kid === undefined
          ? `the token has no kid, and the set has ${byId.size} keys`
          : `no usable key in the set has the kid ${quoted(kid)}`,
      );
    },
    toJSON: () => ({ keys: [...byId.values()].map(({ jwk }) => ({ ...jwk })) }),
  };
}
