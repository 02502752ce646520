import type { Engine } from './core/engine/engine.js';
import { selection } from './core/engine/selection.js';
import { type Attached, attachedOf } from './core/scheme/attached.js';
import { type SigningScheme, signingScheme } from './core/scheme/signing.js';
import { type Degree, type Format, round3Suite } from './core/scheme/suite.js';

export type { Bytes } from './core/base/arguments.js';
export { FalconError, type FalconErrorCode } from './core/base/errors.js';
export type { StreamOptions, StreamSource } from './core/base/source.js';
export type { Engine } from './core/engine/engine.js';
export type { Attached } from './core/scheme/attached.js';
export { type Inspection, inspect } from './core/scheme/inspect.js';
export type { KeyPair } from './core/scheme/secret-keys.js';
export type { Signer, SignOptions } from './core/scheme/signing.js';
export type {
  BatchItem,
  Lengths,
  SignedMessage,
  Verifier,
  VerifyOptions,
} from './core/scheme/verifying.js';

export interface Falcon extends SigningScheme {
  readonly attached: Attached;
}
/** noble's name for the type. */
export type FalconAttached = Attached;

function round3Scheme(degree: Degree, format: Format): Falcon {
  const suite = round3Suite(degree, format);
  const scheme = signingScheme(suite, selection);
  return Object.freeze({ ...scheme, attached: attachedOf(scheme, suite) });
}

/**
 * Falcon-512 with compressed signatures, of about 655 bytes.
 *
 * @example
 * const { publicKey, secretKey } = falcon512.keygen();
 * const signature = falcon512.sign(message, secretKey);
 * falcon512.verify(signature, message, publicKey);
 */
export const falcon512: Falcon = /* @__PURE__ */ round3Scheme(512, 'compressed');
/** Falcon-1024 with compressed signatures, of about 1,271 bytes. */
export const falcon1024: Falcon = /* @__PURE__ */ round3Scheme(1024, 'compressed');
/** Signatures of exactly 666 bytes. */
export const falcon512padded: Falcon = /* @__PURE__ */ round3Scheme(512, 'padded');
/** Signatures of exactly 1,280 bytes. */
export const falcon1024padded: Falcon = /* @__PURE__ */ round3Scheme(1024, 'padded');
/** Signatures of 809 bytes, in a time that does not depend on the message's hash. */
export const falcon512ct: Falcon = /* @__PURE__ */ round3Scheme(512, 'ct');
/** Signatures of 1,577 bytes, in a time that does not depend on the message's hash. */
export const falcon1024ct: Falcon = /* @__PURE__ */ round3Scheme(1024, 'ct');

/**
 * The name of the engine in use.
 *
 * @example engine(); // 'simd128'
 */
export const engine = (): string => selection.name();

/**
 * Switches to the first of these engines that runs here, and gives its name. Signers and verifiers
 * keep the engine that made them.
 *
 * @example useEngine(simd128, scalar, js);
 * @throws `FalconError`: `ENGINE_UNAVAILABLE` if none runs.
 */
export const useEngine = (...engines: (Engine | readonly Engine[])[]): string =>
  selection.use(...engines);
