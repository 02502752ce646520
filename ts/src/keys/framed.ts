// Key files of every framing. The standard containers name round 3, and a key serves one framing
// only, so the others' keys are bare, or in a wrapper that names their scheme.
import { type Bytes, concatBytes } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { selection } from '../core/engine/selection.js';
import { draftSuite } from '../core/scheme/framings.js';
import { inspect } from '../core/scheme/inspect.js';
import { derivePublicKey, withSecretKey } from '../core/scheme/secret-keys.js';
import type { Suite } from '../core/scheme/suite.js';
import { suites } from '../core/scheme/suites.js';
import { loadPublicKey } from '../core/scheme/verify-steps.js';
import { fromCodes, toUtf8 } from '../text/codecs.js';
import { binaryOf, textOfFile } from '../text/saved.js';
import { lockedContentOf } from './algorithms.js';
import { readDer } from './asn1.js';
import {
  contentOf,
  elements,
  encode,
  malformed,
  OCTET_STRING,
  only,
  SEQUENCE,
  UTF8_STRING,
} from './der.js';
import { importKey } from './import.js';
import type { FalconKey, KeyOrigin } from './key.js';
import { lock, openerOf } from './pbes2.js';
import { writePem } from './pem.js';

export interface FramedKey extends KeyOrigin {
  suite: Suite;
  publicKey: Bytes;
  secretKey?: Uint8Array;
}

/** The start of a PEM label: FALCON512BUFF, or FNDSA512. */
const labelOf = ({ name }: Suite): string => name.split('-')[0].toUpperCase();

/** For BUFF, whose bare keys would pass for round-3 keys. */
export const writeLabelled = (suite: Suite, kind: 'PRIVATE' | 'PUBLIC', key: Uint8Array): string =>
  writePem(`${labelOf(suite)} ${kind} KEY`, key);

/** The scheme's name is inside the encryption, so a changed label cannot change the framing. */
export async function writeLocked(
  suite: Suite,
  secretKey: Uint8Array,
  passphrase: Bytes,
): Promise<string> {
  const content = encode(
    SEQUENCE,
    encode(UTF8_STRING, toUtf8(suite.name)),
    encode(OCTET_STRING, secretKey),
  );
  return writePem(`ENCRYPTED ${labelOf(suite)} PRIVATE KEY`, await lock(content, passphrase));
}

/** The scheme in the label of a plain BUFF key. */
export const labelledSchemeOf = (file: Uint8Array): string | undefined =>
  textOfFile(file.subarray(0, 65536))
    ?.match(/BEGIN (FALCON(?:512|1024)BUFF) /)?.[1]
    .toLowerCase();

const mismatch = (what: string, { name }: Suite): FalconError =>
  new FalconError('INVALID_KEY', `this is a ${what} key, but the scheme is ${name}`);

function bareKey(bytes: Uint8Array, suite: Suite): FramedKey {
  const core = selection.core();
  if (bytes.length === suite.publicKeySize) {
    loadPublicKey(core, suite, bytes);
    return { suite, publicKey: concatBytes(bytes) };
  }
  return {
    suite,
    publicKey: withSecretKey(core, suite, bytes, () => derivePublicKey(core, suite)),
    secretKey: concatBytes(bytes),
  };
}

function namedKey(name: string, bytes: Uint8Array, wanted?: Suite): FramedKey {
  const suite = suites.get(name);
  if (!suite) throw malformed('it names an unknown scheme');
  if (wanted && wanted !== suite) throw mismatch(name, wanted);
  return bareKey(bytes, suite);
}

function round3Key(key: FalconKey, wanted?: Suite): FramedKey {
  const own = suites.get(key.scheme) as Suite;
  if (wanted && !wanted.framing.hasRound3Keys)
    throw new FalconError(
      'INVALID_KEY',
      `this is not a ${wanted.name} key; a round-3 key file serves round 3 only`,
    );
  if (wanted && wanted.degree !== own.degree) throw mismatch(`Falcon-${own.degree}`, wanted);
  return { ...key, suite: wanted ?? own };
}

function decryptedKey(content: Uint8Array, wanted?: Suite): FramedKey {
  const [name, key] = elements(only(content, SEQUENCE, 'the decrypted key'));
  if (name?.tag !== UTF8_STRING) return round3Key(readDer(content), wanted);
  return namedKey(fromCodes(name.content), contentOf(key, OCTET_STRING, 'a secret key'), wanted);
}

function plainKey(file: Uint8Array, wanted?: Suite): FramedKey {
  const raw = binaryOf(file);
  const [labelled, found] = [labelledSchemeOf(file), inspect(raw)];
  try {
    if (labelled) return namedKey(labelled, raw, wanted);
    const isDraft =
      (found.kind === 'public' || found.kind === 'secret') && found.encoding !== 'round3';
    const suite = wanted ?? (isDraft ? draftSuite(found.degree) : undefined);
    const isBare =
      suite &&
      !suite.framing.hasRound3Keys &&
      (isDraft || [suite.publicKeySize, suite.secretKeySize].includes(raw.length));
    return isBare ? bareKey(raw, suite) : round3Key(importKey(file), wanted);
  } finally {
    if (raw !== file) raw.fill(0);
  }
}

/** Without `wanted`, a key is taken for round 3, unless its label or its encoding says otherwise.
 * `passphrase` is asked only for an encrypted key that can be decrypted here. */
export async function readFramedKey(
  file: Uint8Array,
  wanted?: Suite,
  passphrase?: () => Promise<Bytes>,
): Promise<FramedKey> {
  let content: Bytes | undefined;
  try {
    return plainKey(file, wanted);
  } catch (error) {
    const locked = lockedContentOf(error);
    if (!locked || !passphrase) throw error;
    content = await openerOf(locked)(await passphrase());
    return decryptedKey(content, wanted);
  } finally {
    content?.fill(0);
  }
}
