import { bytesOf } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';

export type Degree = 512 | 1024;
export type Format = 'compressed' | 'padded' | 'ct';

/** A call's options, as the number that native/engine/exports.h defines, and a context. */
export interface Frame {
  readonly packed: number;
  readonly context?: Uint8Array;
  /** The message's length, if the options fix it. */
  readonly digestSize?: number;
  /** In place of the suite's `packed`, if the options name another format. */
  readonly scheme?: number;
}

/** The union of every framing's options. Each scheme takes its own. */
export interface FramingOptions {
  format?: string;
  context?: Uint8Array;
  prehash?: string;
  externalMu?: boolean;
}

/** What sets one framing apart, as native/scheme/common/framings.c has it for the C core. Code reads
 * these fields, and never tests a framing's number. */
export interface Framing {
  /** As in the C header. */
  readonly id: number;
  /** The bit order of its keys and signatures, if not that of round 3. */
  readonly encoding?: 'fn-dsa-2026-07';
  /** Whether a key in a standard container is a key of this framing. */
  readonly hasRound3Keys?: boolean;
  /** The bytes that its secret key has beyond round 3's. */
  readonly keyHashSize?: number;
  readonly hasAttachedForm?: boolean;
  readonly hasSampler2?: boolean;
  /** It signs with no entropy, and sends a version byte for the nonce. */
  readonly fixedSalt?: boolean;
  /** Follows the reason why a public key is refused. */
  readonly keyHint?: string;
  readonly signOptions: readonly string[];
  readonly verifyOptions: readonly string[];
  frame(options: FramingOptions, format: Format): Frame;
}

/** One scheme's numbers. */
export interface Suite {
  readonly name: string;
  readonly degree: Degree;
  readonly format: Format;
  readonly framing: Framing;
  readonly packed: number;
  readonly publicKeySize: number;
  readonly secretKeySize: number;
  /** Undefined for the compressed format. */
  readonly signatureSize: number | undefined;
}

export const PLAIN: Frame = { packed: 0 };

export const round3: Framing = {
  id: 0,
  hasRound3Keys: true,
  hasAttachedForm: true,
  hasSampler2: true,
  signOptions: [],
  verifyOptions: ['format'],
  frame({ format }, own) {
    if (format === 'any') return { packed: 1 << 17 };
    if (format === undefined || format === own) return PLAIN;
    throw new TypeError(`options.format must be 'any' or '${own}'`);
  },
};

export function defineSuite(name: string, degree: Degree, format: Format, framing = round3): Suite {
  const small = degree === 512;
  const formatId = ['compressed', 'padded', 'ct'].indexOf(format);
  return {
    name,
    degree,
    format,
    framing,
    packed: framing.id | ((small ? 9 : 10) << 8) | (formatId << 16),
    publicKeySize: small ? 897 : 1793,
    secretKeySize: (small ? 1281 : 2305) + (framing.keyHashSize ?? 0),
    signatureSize: (small
      ? [undefined, 666, 809]
      : [undefined, 1280, framing.fixedSalt ? 1538 : 1577])[formatId],
  };
}

export const round3Suite = (degree: Degree, format: Format): Suite =>
  defineSuite(`falcon${degree}${format === 'compressed' ? '' : format}`, degree, format);

/** Every Falcon-512 key is shorter than 1,500 bytes, and every Falcon-1024 key is longer. */
export const degreeOfKeyBytes = ({ length }: Uint8Array): Degree => (length < 1500 ? 512 : 1024);

/** By length: what a key is, for Falcon-512 and for Falcon-1024. */
const KEY_SIZES: [string, number, number][] = [
  ['a public key', 897, 1793],
  ['a secret key', 1281, 2305],
  ['an FN-DSA draft secret key', 1345, 2369],
];

/** What bytes of this length seem to be, as a clause that can follow a colon. */
function guessKey(key: Uint8Array, degree: Degree): string | undefined {
  const importIt = "; read it with importKey from 'falcon-simd/keys'";
  for (const [kind, ...sizes] of KEY_SIZES) {
    for (const [i, size] of sizes.entries()) {
      if (key.length === size)
        return degree === 512 << i
          ? `this is ${kind}`
          : `this is a Falcon-${512 << i} key (${kind})`;
      if (key.length === size - 1) return `this may be ${kind} without its header byte${importIt}`;
    }
  }
  return key[0] === 0x2d || key[0] === 0x30 ? `this may be PEM or DER${importIt}` : undefined;
}

/** The bytes of a key that has the right size. */
export function keyBytesOf(given: unknown, name: string, size: number, suite: Suite): Uint8Array {
  const key = bytesOf(given, name);
  if (key.length === size) return key;
  const guess = guessKey(key, suite.degree);
  throw new FalconError(
    'INVALID_KEY',
    `${name} has ${key.length} bytes, where ${suite.name} needs ${size}${guess ? `: ${guess}` : ''}`,
  );
}
