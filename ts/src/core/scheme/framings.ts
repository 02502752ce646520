// The framings beyond round 3, and their options.
import { bytesOf } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import {
  type Degree,
  defineSuite,
  type Format,
  type Frame,
  type Framing,
  type FramingOptions,
  type Suite,
} from './suite.js';

/** The last byte of each function's object identifier, and the length of its digest. */
const PREHASHES = {
  'SHA-256': [1, 32],
  'SHA-384': [2, 48],
  'SHA-512': [3, 64],
  'SHA-512/256': [6, 32],
  'SHA3-256': [8, 32],
  'SHA3-384': [9, 48],
  'SHA3-512': [10, 64],
  SHAKE128: [11, 32],
  SHAKE256: [12, 64],
} as const;

export type Prehash = keyof typeof PREHASHES;

export interface ContextOptions {
  /** Up to 255 bytes that the signature is bound to. None is the same as empty. */
  context?: Uint8Array;
  /** The message is a digest that the caller made with this function. */
  prehash?: Prehash;
}

export interface DraftOptions extends ContextOptions {
  /** The message is the 64 bytes of mu, which already cover the key and the context. */
  externalMu?: boolean;
}

function frame({ context: given, prehash, externalMu }: FramingOptions): Frame {
  if (externalMu !== undefined && typeof externalMu !== 'boolean')
    throw new TypeError('options.externalMu must be a boolean');
  const view = given === undefined ? undefined : bytesOf(given, 'options.context');
  const size = view?.length ?? 0;
  if (size > 255)
    throw new FalconError(
      'INVALID_LENGTH',
      `options.context has ${size} bytes, but the limit is 255`,
    );
  if (externalMu) {
    if (size > 0 || prehash !== undefined)
      throw new TypeError('externalMu takes no context or prehash: mu already covers them');
    return { packed: 1 << 16, digestSize: 64 };
  }
  // A copy, since the caller's code may still run before it is used.
  const context = view?.slice();
  if (prehash === undefined) return { packed: size, context };
  if (typeof prehash !== 'string' || !Object.hasOwn(PREHASHES, prehash)) {
    throw new TypeError(
      `options.prehash is not a known hash; use one of ${Object.keys(PREHASHES).join(', ')}`,
    );
  }
  const [id, digestSize] = PREHASHES[prehash as Prehash];
  return { packed: size | (id << 9), context, digestSize };
}

const BUFF_OPTIONS = ['context', 'prehash'];
const DRAFT_OPTIONS = ['context', 'prehash', 'externalMu'];

const buff: Framing = {
  id: 1,
  signOptions: BUFF_OPTIONS,
  verifyOptions: BUFF_OPTIONS,
  frame,
};
const draft: Framing = {
  id: 2,
  encoding: 'fn-dsa-2026-07',
  keyHashSize: 64,
  keyHint: '; publicKeyFromRound3 converts a round-3 key',
  signOptions: DRAFT_OPTIONS,
  verifyOptions: DRAFT_OPTIONS,
  frame,
};

const algorand: Framing = {
  id: 3,
  hasRound3Keys: true,
  fixedSalt: true,
  signOptions: [],
  verifyOptions: ['format'],
  frame({ format = 'compressed' }) {
    if (format === 'compressed' || format === 'ct')
      return { packed: 0, scheme: algorandSuite(format).packed };
    throw new TypeError("options.format must be 'compressed' or 'ct'");
  },
};

export const algorandSuite = (format: Format = 'compressed'): Suite =>
  defineSuite('falcon1024det', 1024, format, algorand);
export const buffSuite = (degree: Degree): Suite =>
  defineSuite(`falcon${degree}buff`, degree, 'padded', buff);
/** The date leaves the plain name free for the final standard. */
export const draftSuite = (degree: Degree): Suite =>
  defineSuite(`fndsa${degree}-2026-07`, degree, 'padded', draft);
