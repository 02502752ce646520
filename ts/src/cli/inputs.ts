// Turns flags and files into a scheme, a key and options.
import type { Bytes } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { selection } from '../core/engine/selection.js';
import { draftSuite } from '../core/scheme/framings.js';
import { inspect } from '../core/scheme/inspect.js';
import { signingScheme } from '../core/scheme/signing.js';
import { type FramingOptions, round3, type Suite } from '../core/scheme/suite.js';
import { suites } from '../core/scheme/suites.js';
import { importKey, MAX_KEY_FILE_SIZE } from '../keys/import.js';
import { quoted, toUtf8 } from '../text/codecs.js';
import { decodeBlob, normalise, textOfFile } from '../text/saved.js';
import { nameOf, readSmall } from './files.js';
import { UsageError } from './outcome.js';

export interface Flags {
  key?: string;
  signature?: string;
  out?: string;
  scheme?: string;
  format?: string;
  layout?: string;
  context?: string;
  prehash?: string;
  'external-mu'?: boolean;
  attached?: boolean;
  force?: boolean;
  json?: boolean;
}

export function oneOf<T extends string>(value: string, choices: readonly T[], flag: string): T {
  if (choices.includes(value as T)) return value as T;
  throw new UsageError(`--${flag} is ${quoted(value)}, but must be one of ${choices.join(', ')}`);
}

export const suiteNamed = (name: string): Suite =>
  suites.get(oneOf(name, [...suites.keys()], 'scheme')) as Suite;
export const schemeOf = (suite: Suite): ReturnType<typeof signingScheme> =>
  signingScheme(suite, selection);

/** The bytes that a file holds, in binary, hex or base64. Lines of dashes around them are ignored. */
export function binaryOf(file: Uint8Array): Uint8Array {
  const text = textOfFile(file);
  return (
    (text === undefined
      ? undefined
      : decodeBlob(normalise(text).replace(/-----[A-Z0-9 ]{1,60}-----/g, ''))) ?? file
  );
}

export interface LoadedKey {
  suite: Suite;
  publicKey: Bytes;
  secretKey?: Uint8Array;
}

/** The scheme that keygen names in a BUFF key's label. */
export const buffSchemeOf = (file: Uint8Array): string | undefined =>
  textOfFile(file)
    ?.match(/BEGIN (FALCON(?:512|1024)BUFF) /)?.[1]
    .toLowerCase();

/** The containers name round 3, and a key serves one framing only, so these keys are bare. */
function readFramedKey(bytes: Uint8Array, suite: Suite): LoadedKey {
  if (bytes.length === suite.publicKeySize) return { suite, publicKey: Uint8Array.from(bytes) };
  if (inspect(bytes).kind === 'unknown' && bytes.length !== suite.secretKeySize) {
    throw new FalconError(
      'INVALID_KEY',
      `this is not a ${suite.name} key; a round-3 key file serves round 3 only`,
    );
  }
  return { suite, publicKey: schemeOf(suite).getPublicKey(bytes), secretKey: bytes };
}

/** Without `--scheme`, a key is taken for round 3, unless its label or its encoding says otherwise. */
export async function loadKey({ key: path, scheme }: Flags): Promise<LoadedKey> {
  if (path === undefined) throw new UsageError('--key is missing');
  const named = scheme === undefined ? undefined : suiteNamed(scheme);
  const file = await readSmall(path, MAX_KEY_FILE_SIZE);
  try {
    const raw = binaryOf(file);
    const found = inspect(raw);
    const labelled = buffSchemeOf(file);
    if (labelled && named && named.name !== labelled)
      throw new FalconError(
        'INVALID_KEY',
        `this is a ${labelled} key, but the scheme is ${named.name}`,
      );
    const isDraft =
      (found.kind === 'public' || found.kind === 'secret') && found.encoding !== 'round3';
    const suite =
      named ?? (labelled ? suiteNamed(labelled) : isDraft ? draftSuite(found.degree) : undefined);
    if (suite && suite.framing !== round3) return readFramedKey(raw, suite);
    const key = importKey(file);
    const own = suiteNamed(key.scheme);
    if (named && named.degree !== own.degree)
      throw new FalconError(
        'INVALID_KEY',
        `this is a Falcon-${own.degree} key, but the scheme is ${named.name}`,
      );
    return { ...key, suite: named ?? own };
  } catch (error) {
    throw error instanceof FalconError
      ? new FalconError(error.code, `${nameOf(path)}: ${error.message}`)
      : error;
  }
}

export function framingOptions(flags: Flags, { name, framing, format }: Suite): FramingOptions {
  const options = {
    context: flags.context === undefined ? undefined : toUtf8(flags.context),
    prehash: flags.prehash,
    externalMu: flags['external-mu'],
  };
  for (const [option, flag] of [
    ['context', 'context'],
    ['prehash', 'prehash'],
    ['externalMu', 'external-mu'],
  ] as const) {
    if (options[option] !== undefined && !framing.signOptions.includes(option))
      throw new UsageError(`${name} has no --${flag}`);
  }
  try {
    framing.frame(options, format);
  } catch (error) {
    throw new UsageError((error as Error).message.replace('options.', '--'));
  }
  return options;
}
