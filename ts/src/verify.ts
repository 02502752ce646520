// Round-3 verification alone, on a small module with no floating point.
import { type Engine, selectEngine } from './core/engine/engine.js';
import { type Degree, type Format, round3Suite } from './core/scheme/suite.js';
import { type VerifyingScheme, verifyingScheme } from './core/scheme/verifying.js';
import simd128 from './engines/simd128-verify.js';

export { FalconError, type FalconErrorCode } from './core/base/errors.js';
export type { StreamOptions, StreamSource } from './core/base/source.js';
export type { Engine } from './core/engine/engine.js';
export type {
  BatchItem,
  SignedMessage,
  Verifier,
  VerifyingScheme,
  VerifyOptions,
} from './core/scheme/verifying.js';

const selection = /* @__PURE__ */ selectEngine(simd128, false);

const scheme = (degree: Degree, format: Format): VerifyingScheme =>
  verifyingScheme(round3Suite(degree, format), selection);

export const falcon512: VerifyingScheme = /* @__PURE__ */ scheme(512, 'compressed');
export const falcon1024: VerifyingScheme = /* @__PURE__ */ scheme(1024, 'compressed');
export const falcon512padded: VerifyingScheme = /* @__PURE__ */ scheme(512, 'padded');
export const falcon1024padded: VerifyingScheme = /* @__PURE__ */ scheme(1024, 'padded');
export const falcon512ct: VerifyingScheme = /* @__PURE__ */ scheme(512, 'ct');
export const falcon1024ct: VerifyingScheme = /* @__PURE__ */ scheme(1024, 'ct');

/** The name of this entry point's engine. */
export const engine = (): string => selection.name();

/**
 * Switches this entry point to the first of these engines that runs here, and gives its name.
 *
 * @example useEngine(simd128Verify, scalarVerify);
 * @throws `FalconError`: `ENGINE_UNAVAILABLE` if none runs.
 */
export const useEngine = (...engines: (Engine | readonly Engine[])[]): string =>
  selection.use(...engines);
