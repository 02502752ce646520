import { bytesOf } from '../base/arguments.js';
import {
  readSource,
  STREAM_OPTIONS,
  type StreamOptions,
  type StreamSource,
  streamOptionsOf,
} from '../base/source.js';
import type { Core } from '../engine/core.js';
import type { Selection } from '../engine/engine.js';
import { absorbParked } from './hashing.js';
import type { Format, Frame, FramingOptions, Suite } from './suite.js';
import {
  boundedSignature,
  finishVerifying,
  type Item,
  itemOf,
  listItems,
  loadPublicKey,
  publicKeyBytesOf,
  type Setting,
  startVerifying,
  verifyFrameOf,
  verifyOne,
} from './verify-steps.js';

export interface VerifyOptions {
  /** `'any'` accepts all three formats. One signature then has three valid encodings. */
  format?: 'any' | Format;
}

/** One item of a verifier's batch. */
export interface SignedMessage {
  signature: Uint8Array;
  message: Uint8Array;
}

/** One item of a scheme's batch. */
export interface BatchItem extends SignedMessage {
  publicKey: Uint8Array;
}

/** A public key, checked and transformed once. */
export interface Verifier<Options = VerifyOptions> {
  /** The name of the scheme that made it. */
  readonly scheme: string;
  /**
   * @example if (!verifier.verify(signature, message)) throw new Error('forged');
   * @throws A `TypeError` for a wrong type. A bad signature is `false`.
   */
  verify(signature: Uint8Array, message: Uint8Array, options?: Options): boolean;
  /**
   * @example const verdicts = verifier.verifyMany([{ signature, message }]);
   * @throws A `TypeError` that names the item with a wrong type.
   */
  verifyMany(items: readonly SignedMessage[], options?: Options): boolean[];
  /**
   * Verifies a message of any size in flat memory, and lets other tasks run meanwhile.
   *
   * @example const valid = await verifier.verifyStream(signature, file, { onProgress });
   * @throws What the source throws, or a `TypeError` for a source that has been read.
   */
  verifyStream(
    signature: Uint8Array,
    source: StreamSource,
    options?: Options & StreamOptions,
  ): Promise<boolean>;
}

/** Sizes in bytes. `seed` and `signRand` are what we draw; any length from 32 up is taken. */
export interface Lengths {
  readonly seed: number;
  readonly publicKey: number;
  readonly secretKey: number;
  readonly signRand: number;
  /** Absent for the compressed format, whose length varies. */
  readonly signature?: number;
}

export interface VerifyingScheme<Options = VerifyOptions> {
  /** The name under which it is exported. */
  readonly name: string;
  readonly info: { readonly type: 'falcon' };
  readonly lengths: Lengths;
  /**
   * `false` for anything but a valid signature under a valid key.
   *
   * @example if (!falcon512.verify(signature, message, publicKey)) throw new Error('forged');
   * @throws `FalconError`: `INVALID_KEY` for a key of the wrong length.
   */
  verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
    options?: Options,
  ): boolean;
  /**
   * The verdict of `verify` on each item, in less time. A key of the wrong length is `false` too.
   *
   * @example const allValid = falcon512.verifyMany(items).every(Boolean);
   * @throws A `TypeError` that names the item with a wrong type.
   */
  verifyMany(items: readonly BatchItem[], options?: Options): boolean[];
  /**
   * For more than one verification with a key.
   *
   * @example const verifier = falcon512.verifier(publicKey);
   * @throws `FalconError`: `INVALID_KEY` for any invalid key.
   */
  verifier(publicKey: Uint8Array): Verifier<Options>;
}

type VerifyAll = (setting: Setting, count: number, itemAt: (index: number) => Item) => boolean[];

const oneByOne: VerifyAll = (setting, length, itemAt) =>
  Array.from({ length }, (_, i) => verifyOne(setting, itemAt(i)));

const signatureOf = (given: unknown): Uint8Array => boundedSignature(bytesOf(given, 'signature'));

export function verifyingScheme(
  suite: Suite,
  engine: Selection,
  verifyAll = oneByOne,
): VerifyingScheme<FramingOptions> {
  function verifyItems(setting: Setting, items: readonly Item[]): boolean[] {
    const listed = listItems(items, !setting.prepared);
    return verifyAll(setting, listed.length, (i) =>
      itemOf(listed[i], i, setting.frame, !setting.prepared),
    );
  }

  function makeVerifier(core: Core, given: Uint8Array): Verifier<FramingOptions> {
    const publicKey = publicKeyBytesOf(suite, given).slice();
    // A key is prepared for one format, and Algorand's options can name another.
    const byScheme = { [suite.packed]: loadPublicKey(core, suite, publicKey) };
    const settingOf = (frame: Frame): Setting => {
      const scheme = frame.scheme ?? suite.packed;
      byScheme[scheme] ??= loadPublicKey(core, suite, publicKey, frame);
      return { core, suite, frame, prepared: byScheme[scheme] };
    };
    return {
      scheme: suite.name,
      verify: (signature, message, options) =>
        verifyOne(settingOf(verifyFrameOf(suite, options)), {
          signature: signatureOf(signature),
          message: bytesOf(message, 'message'),
        }),
      verifyMany: (items, options) => verifyItems(settingOf(verifyFrameOf(suite, options)), items),
      async verifyStream(given, source, options) {
        const setting = settingOf(verifyFrameOf(suite, options, STREAM_OPTIONS));
        const reading = streamOptionsOf(options);
        // The caller may reuse the array while we wait.
        const signature = signatureOf(given).slice();
        const stream = startVerifying(setting, signature);
        await readSource(source, reading, (piece) => absorbParked(core, stream, piece));
        return finishVerifying(setting, stream, signature);
      },
    };
  }

  const settingOf = (options?: FramingOptions): Setting => ({
    frame: verifyFrameOf(suite, options),
    core: engine.core(),
    suite,
  });
  const { name, publicKeySize, secretKeySize, signatureSize } = suite;
  const lengths = {
    seed: 48,
    publicKey: publicKeySize,
    secretKey: secretKeySize,
    signRand: suite.framing.fixedSalt ? 0 : 48,
  };
  return Object.freeze({
    name,
    info: Object.freeze({ type: 'falcon' }),
    lengths: Object.freeze(signatureSize ? { ...lengths, signature: signatureSize } : lengths),
    verify: (
      signature: Uint8Array,
      message: Uint8Array,
      publicKey: Uint8Array,
      options?: FramingOptions,
    ) =>
      verifyOne(settingOf(options), {
        signature: signatureOf(signature),
        message: bytesOf(message, 'message'),
        publicKey: publicKeyBytesOf(suite, publicKey),
      }),
    verifyMany: (items: readonly BatchItem[], options?: FramingOptions) =>
      verifyItems(settingOf(options), items),
    verifier: (publicKey: Uint8Array) => makeVerifier(engine.core(), publicKey),
  });
}
