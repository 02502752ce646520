// Which of the trusted keys, if any, made a signature file.
import { readSource, type StreamSource } from '../core/base/source.js';
import { selection } from '../core/engine/selection.js';
import { detach } from '../core/scheme/attached.js';
import { algorandSuite } from '../core/scheme/framings.js';
import { absorbParked } from '../core/scheme/hashing.js';
import { findSignature, inspect } from '../core/scheme/inspect.js';
import { round3Suite, type Suite } from '../core/scheme/suite.js';
import {
  boundedSignature,
  finishVerifying,
  loadPublicKey,
  type Setting,
  startVerifying,
  verifyOne,
} from '../core/scheme/verify-steps.js';
import { decodeSignatureFile } from './encodings.js';
import type { Flags } from './flags.js';
import type { LoadedKey } from './load-keys.js';
import { nameOf } from './names.js';
import { framingOptions } from './schemes.js';

export interface Verdict {
  /** The key that matched, or why none did. */
  key?: LoadedKey;
  reason?: string;
  suite: Suite;
  /** A signed message's text, if it is valid. */
  message?: Uint8Array;
}

/** Without --scheme, a round-3 key takes every format, and Algorand's signatures too. */
function settingOf(key: LoadedKey, flags: Flags, found?: Suite): Setting {
  const isOpen = flags.scheme === undefined && key.suite.framing.hasRound3Keys;
  const isAlgorand =
    found?.framing.fixedSalt &&
    (isOpen ? key.suite.degree === found.degree : key.suite.framing.fixedSalt);
  const suite = isAlgorand ? algorandSuite() : key.suite;
  const format = isAlgorand ? found.format : isOpen ? 'any' : undefined;
  const [core, frame] = [
    selection.core(),
    suite.framing.frame({ ...framingOptions(flags, suite), format }, suite.format),
  ];
  return { core, suite, frame, prepared: loadPublicKey(core, suite, key.publicKey, frame) };
}

function whyNot(bytes: Uint8Array, path: string, keys: LoadedKey[]): string {
  const found = inspect(bytes);
  if (found.kind === 'unknown') return `${nameOf(path)} is not a signature: ${found.reason}`;
  if (found.kind === 'public' || found.kind === 'secret')
    return `${nameOf(path)} is a key, not a signature`;
  if (keys.every(({ suite }) => suite.degree !== found.degree))
    return `the signature is for Falcon-${found.degree}, and the key for Falcon-${keys[0].suite.degree}`;
  return 'the file has changed, or was signed with another key, scheme or context';
}

/** Some programs keep a detached signature as a signed message, with or without its text. */
function detachedPartOf(bytes: Uint8Array): {
  signature: Uint8Array;
  found?: Suite;
  embedded?: Uint8Array;
} {
  const [signature, found] = findSignature(bytes) ?? [];
  if (signature) return { signature, found };
  const sealed = inspect(bytes);
  if (sealed.kind !== 'signed-message' || sealed.format !== 'compressed')
    return { signature: boundedSignature(bytes) };
  const [inner, embedded] = detach(bytes, round3Suite(sealed.degree, sealed.format));
  return { signature: inner, embedded };
}

/** Reads the message once, whatever the number of keys. `stored` is the file at `path`. */
export async function verifyDetached(
  keys: LoadedKey[],
  flags: Flags,
  stored: Uint8Array,
  path: string,
  message: StreamSource,
): Promise<Verdict> {
  const bytes = decodeSignatureFile(stored);
  const { signature, found, embedded } = detachedPartOf(bytes);
  const tries = keys
    .filter(({ suite }) => !found || suite.degree === found.degree)
    .map((key) => {
      const setting = settingOf(key, flags, found);
      return { key, setting, stream: startVerifying(setting, signature) };
    });
  await readSource(message, {}, (piece) => {
    for (const { setting, stream } of tries) absorbParked(setting.core, stream, piece);
  });
  const match = tries.find(({ setting, stream }) => finishVerifying(setting, stream, signature));
  if (!match)
    return { suite: (tries[0]?.setting ?? keys[0]).suite, reason: whyNot(bytes, path, keys) };
  const { key, setting } = match;
  if (embedded?.length && !verifyOne(setting, { signature, message: embedded }))
    return {
      suite: setting.suite,
      reason: `${nameOf(path)} carries a message of its own, which is not the file`,
    };
  return { key, suite: setting.suite };
}

export function verifyAttached(
  keys: LoadedKey[],
  flags: Flags,
  stored: Uint8Array,
  path: string,
): Verdict {
  const bytes = decodeSignatureFile(stored);
  for (const key of keys) {
    const setting = settingOf(key, flags);
    // A signed message can look like text, or have a key's length, so each layout is tried.
    for (const sealed of new Set([stored, bytes])) {
      for (const format of ['compressed', 'padded', 'ct'] as const) {
        const [signature, message] = detach(sealed, round3Suite(key.suite.degree, format));
        if (verifyOne(setting, { signature: boundedSignature(signature), message }))
          return { key, suite: key.suite, message };
      }
    }
  }
  return { suite: keys[0].suite, reason: whyNot(bytes, path, keys) };
}
