// The BUFF framing of January 2025. It is not a published standard. A key serves one framing only.

import { selection } from './core/engine/selection.js';
import type { EntropyOptions } from './core/scheme/entropy.js';
import { buffSuite, type ContextOptions } from './core/scheme/framings.js';
import { type SigningScheme, signingScheme } from './core/scheme/signing.js';
import type { Degree } from './core/scheme/suite.js';

export { FalconError } from './core/base/errors.js';
export type { ContextOptions, Prehash } from './core/scheme/framings.js';

export type FalconBuff = SigningScheme<EntropyOptions & ContextOptions, ContextOptions>;

const scheme = (degree: Degree): FalconBuff => signingScheme(buffSuite(degree), selection);

/**
 * Falcon-512 whose signatures bind the public key and a context. Its calls throw as `falcon512`'s do.
 *
 * @example falcon512buff.sign(message, secretKey, { context });
 */
export const falcon512buff: FalconBuff = /* @__PURE__ */ scheme(512);
/** The same at Falcon-1024. */
export const falcon1024buff: FalconBuff = /* @__PURE__ */ scheme(1024);
