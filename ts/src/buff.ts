// The BUFF framing of January 2025. It is not a published standard. A key serves one framing only.
import type { EntropyOptions } from './core/entropy.js';
import { buffSuite, type ContextOptions } from './core/framings.js';
import { selection } from './core/selection.js';
import { type SigningScheme, signingScheme } from './core/signing.js';
import type { Degree } from './core/suite.js';

export { FalconError } from './core/errors.js';
export type { ContextOptions, Prehash } from './core/framings.js';

export type FalconBuff = SigningScheme<EntropyOptions & ContextOptions, ContextOptions>;

const scheme = (degree: Degree): FalconBuff => signingScheme(buffSuite(degree), selection);

export const falcon512buff: FalconBuff = /* @__PURE__ */ scheme(512);
export const falcon1024buff: FalconBuff = /* @__PURE__ */ scheme(1024);
