// The FN-DSA draft of July 2026. FIPS 206 may differ from it. A key serves one framing only.
import { type Bytes, bytesOf } from './core/base/arguments.js';
import { inCore } from './core/engine/core.js';
import { selection } from './core/engine/selection.js';
import type { EntropyOptions } from './core/scheme/entropy.js';
import { type DraftOptions, draftSuite } from './core/scheme/framings.js';
import { succeed } from './core/scheme/hashing.js';
import { readPublicKey, readSecretKey, withSecretKey } from './core/scheme/secret-keys.js';
import { type SigningScheme, signingScheme } from './core/scheme/signing.js';
import { type Degree, degreeOfKeyBytes, round3Suite, type Suite } from './core/scheme/suite.js';
import { loadPublicKey } from './core/scheme/verify-steps.js';

export { FalconError } from './core/base/errors.js';
export type { DraftOptions, Prehash } from './core/scheme/framings.js';

export type FnDsa = SigningScheme<EntropyOptions & DraftOptions, DraftOptions>;

const plainSuite = (degree: Degree): Suite => round3Suite(degree, 'compressed');
const scheme = (degree: Degree): FnDsa => signingScheme(draftSuite(degree), selection);

export const fndsa512: FnDsa = /* @__PURE__ */ scheme(512);
export const fndsa1024: FnDsa = /* @__PURE__ */ scheme(1024);

function convert(
  given: Uint8Array,
  name: 'publicKey' | 'secretKey',
  from: typeof draftSuite,
  to: typeof draftSuite,
): Bytes {
  const key = bytesOf(given, name);
  const degree = degreeOfKeyBytes(key);
  const [core, target] = [selection.core(), to(degree)];
  if (name === 'publicKey') {
    loadPublicKey(core, from(degree), key);
    inCore(core, () => succeed(core.calls.convertPublicKey(core.io, target.framing.id)));
    return readPublicKey(core, target);
  }
  return withSecretKey(core, from(degree), key, () => {
    succeed(core.calls.convertSecretKey(core.io, target.framing.id));
    return readSecretKey(core, target);
  });
}

/**
 * The same key in the draft's encoding. Signatures never convert.
 *
 * @example const converted = publicKeyFromRound3(publicKey);
 * @throws `FalconError`: `INVALID_KEY`.
 */
export const publicKeyFromRound3 = (publicKey: Uint8Array): Bytes =>
  convert(publicKey, 'publicKey', plainSuite, draftSuite);
/**
 * The same key in the draft's encoding. Stop signing with the original.
 *
 * @example const converted = secretKeyFromRound3(secretKey);
 * @throws `FalconError`: `INVALID_KEY`.
 */
export const secretKeyFromRound3 = (secretKey: Uint8Array): Bytes =>
  convert(secretKey, 'secretKey', plainSuite, draftSuite);
/**
 * The same key in round 3's encoding.
 *
 * @example const converted = publicKeyToRound3(publicKey);
 * @throws `FalconError`: `INVALID_KEY`.
 */
export const publicKeyToRound3 = (publicKey: Uint8Array): Bytes =>
  convert(publicKey, 'publicKey', draftSuite, plainSuite);
/**
 * The same key in round 3's encoding. Stop signing with the original.
 *
 * @example const converted = secretKeyToRound3(secretKey);
 * @throws `FalconError`: `INVALID_KEY`.
 */
export const secretKeyToRound3 = (secretKey: Uint8Array): Bytes =>
  convert(secretKey, 'secretKey', draftSuite, plainSuite);
