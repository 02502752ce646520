// The steps of verification, which the scheme objects and the pool's workers share.
import { bytesOf, checkOptions, typeName } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import { type Core, inCore } from '../engine/core.js';
import {
  INVALID_SIGNATURE,
  KEY_HEADER,
  MAX_SIGNATURE_SIZE,
  PUBLIC_KEY,
  SIGNATURE,
  STREAM,
  VERIFIER,
  VERIFIER_HEAD_SIZE,
  WINDOW,
  WINDOW_SIZE,
} from '../engine/layout.js';
import { absorb, loadFrame, type ParkedStream, park, succeed, wrongDigest } from './hashing.js';
import { type Frame, type FramingOptions, keyBytesOf, PLAIN, type Suite } from './suite.js';

/** Runs before any argument is read: the options are the caller's code. `others` are the call's own. */
export function verifyFrameOf(
  { framing, format }: Suite,
  options?: FramingOptions,
  others: readonly string[] = [],
): Frame {
  if (options === undefined) return PLAIN;
  checkOptions(options, [...framing.verifyOptions, ...others]);
  return framing.frame(options, format);
}

export const publicKeyBytesOf = (suite: Suite, given: unknown): Uint8Array =>
  keyBytesOf(given, 'publicKey', suite.publicKeySize, suite);

/** Prepares a key of the right size in the core, and gives the status. */
function tryPublicKey(
  { heap, io, calls }: Core,
  suite: Suite,
  publicKey: Uint8Array,
  frame: Frame,
): number {
  heap.set(publicKey, PUBLIC_KEY);
  return calls.prepareVerifier(io, frame.scheme ?? suite.packed, suite.publicKeySize);
}

/** Gives the prepared key, and leaves it in the core too. */
export function loadPublicKey(
  core: Core,
  suite: Suite,
  given: Uint8Array,
  frame = PLAIN,
): Uint8Array {
  const publicKey = publicKeyBytesOf(suite, given);
  const status = inCore(core, () => tryPublicKey(core, suite, publicKey, frame));
  if (status === 0)
    return core.heap.slice(VERIFIER, VERIFIER + VERIFIER_HEAD_SIZE + 2 * suite.degree);
  const cause = status === KEY_HEADER ? 'its first byte is wrong' : 'a coefficient is out of range';
  throw new FalconError(
    'INVALID_KEY',
    `publicKey is not a ${suite.name} key: ${cause}${suite.framing.keyHint ?? ''}`,
  );
}

/** One too long for any format counts as empty, which is just as invalid. */
export const boundedSignature = (signature: Uint8Array): Uint8Array =>
  signature.length > MAX_SIGNATURE_SIZE ? new Uint8Array() : signature;

/** One verification. Without `publicKey`, a prepared key serves. The signature is bounded. */
export interface Item {
  readonly signature: Uint8Array;
  readonly message: Uint8Array;
  readonly publicKey?: Uint8Array;
}

/** What the items of one call share. */
export interface Setting {
  readonly core: Core;
  readonly suite: Suite;
  readonly frame: Frame;
  readonly prepared?: Uint8Array;
}

function load({ core: { heap }, prepared }: Setting, signature: Uint8Array): void {
  if (prepared) heap.set(prepared, VERIFIER);
  heap.set(signature, SIGNATURE);
}

function start(setting: Setting, signature: Uint8Array): void {
  const { core, frame } = setting;
  load(setting, signature);
  succeed(core.calls.verifyStart(core.io, signature.length, loadFrame(core, frame)));
}

const verdictOf = (status: number, frame: Frame): boolean =>
  status !== INVALID_SIGNATURE && succeed(status, frame) === 0;

const finish = ({ core, frame }: Setting, signature: Uint8Array): boolean =>
  verdictOf(core.calls.verifyFinish(core.io, signature.length), frame);

export function verifyOne(setting: Setting, { signature, message, publicKey }: Item): boolean {
  const { core, suite, frame } = setting;
  return inCore(core, () => {
    if (
      publicKey &&
      (publicKey.length !== suite.publicKeySize ||
        tryPublicKey(core, suite, publicKey, frame) !== 0)
    )
      return false;
    if (message.length > WINDOW_SIZE) {
      start(setting, signature);
      absorb(core, message);
      return finish(setting, signature);
    }
    // One call spares a stream's checks that it is finished with the key that started it.
    load(setting, signature);
    core.heap.set(message, WINDOW);
    return verdictOf(
      core.calls.verifyWhole(
        core.io,
        signature.length | (message.length << 11),
        loadFrame(core, frame),
      ),
      frame,
    );
  });
}

export const startVerifying = (setting: Setting, signature: Uint8Array): ParkedStream =>
  inCore(setting.core, () => {
    start(setting, signature);
    return { state: park(setting.core) };
  });

export const finishVerifying = (
  setting: Setting,
  { state }: ParkedStream,
  signature: Uint8Array,
): boolean =>
  inCore(setting.core, () => {
    load(setting, signature);
    setting.core.heap.set(state, STREAM);
    return finish(setting, signature);
  });

/** The members of a caller's items. All getters run here, before any bytes are looked at. */
export function listItems(items: readonly Item[], withKeys: boolean): Item[] {
  if (!Array.isArray(items)) throw new TypeError(`items must be an array, not ${typeName(items)}`);
  return Array.from(items, (item, i) => {
    const { signature, message, publicKey } = Object(item);
    if (!withKeys && publicKey !== undefined)
      throw new TypeError(`items[${i}] has a publicKey, but a verifier has its own`);
    return { signature, message, publicKey };
  });
}

/** Plain views of a listed item's bytes. */
export function itemOf(
  { signature, message, publicKey }: Item,
  index: number,
  frame: Frame,
  withKeys: boolean,
): Item {
  try {
    const item = {
      signature: boundedSignature(bytesOf(signature, 'signature')),
      message: bytesOf(message, 'message'),
      publicKey: withKeys ? bytesOf(publicKey, 'publicKey') : undefined,
    };
    if (item.message.length !== (frame.digestSize ?? item.message.length))
      throw wrongDigest(frame, `items[${index}].message`);
    return item;
  } catch (error) {
    throw error instanceof TypeError ? new TypeError(`items[${index}].${error.message}`) : error;
  }
}
