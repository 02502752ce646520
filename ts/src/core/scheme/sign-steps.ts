// The steps of signing, which the scheme objects and the pool's workers share.
import { type Bytes, checkOptions } from '../base/arguments.js';
import type { Core } from '../engine/core.js';
import { SIGNATURE, STREAM, WINDOW } from '../engine/layout.js';
import { ENTROPY_OPTIONS, type EntropyOptions, givenEntropy, signingEntropy } from './entropy.js';
import { absorb, loadFrame, type ParkedStream, park, succeed } from './hashing.js';
import type { PreparedKey } from './secret-keys.js';
import { type Frame, type FramingOptions, PLAIN, type Suite } from './suite.js';

export type AnySignOptions = EntropyOptions & FramingOptions;

/** A call's options, checked and copied. */
export interface SignRequest {
  readonly frame: Frame;
  /** The caller's, which signing wipes. */
  readonly entropy?: Uint8Array;
  readonly sampler?: 1 | 2;
}

const NO_OPTIONS: SignRequest = { frame: PLAIN };
const SAMPLER_2 = 1 << 18;

/** Runs before any argument is read: the options are the caller's code. `others` are the call's own. */
export function signRequestOf(
  { framing, format, name }: Suite,
  options?: AnySignOptions,
  others: readonly string[] = [],
): SignRequest {
  if (options === undefined) return NO_OPTIONS;
  checkOptions(options, [
    ...(framing.fixedSalt ? [] : ENTROPY_OPTIONS),
    ...framing.signOptions,
    ...others,
  ]);
  if (framing.fixedSalt) return NO_OPTIONS;
  const { sampler } = options;
  if (sampler !== undefined && sampler !== 1 && !(sampler === 2 && framing.hasSampler2))
    throw new TypeError(
      `options.sampler must be 1${framing.hasSampler2 ? ' or 2' : ''} for ${name}`,
    );
  return { frame: framing.frame(options, format), entropy: givenEntropy(options), sampler };
}

/** Draws the entropy, if it is ours to draw. A polyfill for that is the caller's code too. */
export const withEntropy = ({ framing }: Suite, request: SignRequest): SignRequest =>
  request.entropy || framing.fixedSalt
    ? request
    : {
        frame: request.frame,
        entropy: signingEntropy(),
        sampler: request.sampler ?? (framing.hasSampler2 ? 2 : 1),
      };

const DETERMINISTIC = {
  start: 'algorandStart',
  update: 'algorandUpdate',
  finish: 'algorandFinish',
} as const;
const RANDOMIZED = { start: 'signStart', update: 'update', finish: 'signFinish' } as const;
const callsOf = ({ framing }: Suite): typeof DETERMINISTIC | typeof RANDOMIZED =>
  framing.fixedSalt ? DETERMINISTIC : RANDOMIZED;

function start(core: Core, suite: Suite, { frame, entropy, sampler }: SignRequest): void {
  const size = entropy?.length ?? 0;
  if (entropy) core.heap.set(entropy, WINDOW);
  entropy?.fill(0);
  succeed(
    core.calls[callsOf(suite).start](
      core.io,
      size,
      loadFrame(core, frame) | (sampler === 2 ? SAMPLER_2 : 0),
    ),
  );
  core.heap.fill(0, WINDOW, WINDOW + size);
}

const finish = ({ heap, io, calls }: Core, suite: Suite, frame: Frame): Bytes =>
  heap.slice(SIGNATURE, SIGNATURE + succeed(calls[callsOf(suite).finish](io), frame));

/** With the key that is in the core, and a request that has its entropy. */
export function signLoaded(
  core: Core,
  suite: Suite,
  message: Uint8Array,
  request: SignRequest,
): Bytes {
  start(core, suite, request);
  absorb(core, message, callsOf(suite).update);
  return finish(core, suite, request.frame);
}

/** The stream is secret. */
export const startSigning = (
  { core, suite, use }: PreparedKey,
  request: SignRequest,
): ParkedStream =>
  use(() => {
    start(core, suite, request);
    return { state: park(core), update: callsOf(suite).update };
  });

export const finishSigning = (
  { core, suite, use }: PreparedKey,
  { state }: ParkedStream,
  frame: Frame,
): Bytes =>
  use(() => {
    core.heap.set(state, STREAM);
    return finish(core, suite, frame);
  });
