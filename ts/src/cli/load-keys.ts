// The keys that the flags name.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { FalconError } from '../core/base/errors.js';
import type { Suite } from '../core/scheme/suite.js';
import { type FramedKey, readFramedKey } from '../keys/framed.js';
import { MAX_KEY_FILE_SIZE } from '../keys/import.js';
import { degreeOfAlgorithmName, thumbprintOf } from '../keys/jwk.js';
import { parseJsonObject } from '../text/json.js';
import { normalise, textOfFile } from '../text/saved.js';
import { atMostOne, type Flags, fromEnvironment } from './flags.js';
import { nameOf } from './names.js';
import { UsageError } from './outcome.js';
import { passphraseFrom } from './passphrase.js';
import { readSmall, statsOf } from './reading.js';
import { suiteNamed } from './schemes.js';

export interface LoadedKey extends FramedKey {
  /** For people, and for JSON, where a key from the environment has none. */
  label: string;
  file: string | null;
  wasEncrypted: boolean;
}

export const thumbprintOfKey = ({ suite, publicKey }: FramedKey): string =>
  thumbprintOf(`Falcon-${suite.degree}`, publicKey);

const wantedSuite = ({ scheme }: Flags): Suite | undefined =>
  scheme === undefined ? undefined : suiteNamed(scheme);

async function keyFrom(
  bytes: Uint8Array,
  file: string | null,
  label: string,
  flags: Flags,
): Promise<LoadedKey> {
  let wasEncrypted = false;
  const passphrase = () => {
    wasEncrypted = true;
    return passphraseFrom(flags['passphrase-env'], 'passphrase-env', `Passphrase for ${label}: `);
  };
  try {
    const key = await readFramedKey(bytes, wantedSuite(flags), passphrase);
    return { ...key, file, label, wasEncrypted };
  } catch (error) {
    throw error instanceof FalconError
      ? new FalconError(error.code, `${label}: ${error.message}`)
      : error;
  } finally {
    bytes.fill(0);
  }
}

export async function loadKey(flags: Flags): Promise<LoadedKey> {
  const { key: path, 'key-env': variable } = flags;
  atMostOne(flags, 'key', 'key-env');
  wantedSuite(flags);
  if (variable !== undefined)
    return keyFrom(
      Buffer.from(fromEnvironment(variable, 'key-env')),
      null,
      'the key in --key-env',
      flags,
    );
  if (path === undefined) throw new UsageError('--key is missing');
  return keyFrom(await readSmall(path, MAX_KEY_FILE_SIZE), path, nameOf(path), flags);
}

const mayBeFalcon = (jwk?: { kty?: unknown; alg?: unknown }): boolean =>
  jwk?.kty === 'AKP' && (jwk.alg === undefined || degreeOfAlgorithmName(jwk.alg) !== undefined);

/** The keys of a JWK Set or of several PEM blocks, each as a file of its own. Certificates are not
 * split: those after the first are issuers, whom nobody meant to trust with files. */
function membersOf(file: Uint8Array): Uint8Array[] {
  const text = textOfFile(file) ?? '';
  const json = parseJsonObject(text.slice(Math.max(0, text.indexOf('{'))));
  const members =
    typeof json !== 'string' && Array.isArray(json.keys)
      ? json.keys.filter(mayBeFalcon).map((jwk) => JSON.stringify(jwk))
      : normalise(text)
          .split(/(?=-----BEGIN [A-Z0-9 ]{0,20}PUBLIC KEY)/)
          .filter((part) => part.includes('-----BEGIN '));
  return members.length > (Array.isArray(Object(json).keys) ? 0 : 1)
    ? members.map((member) => Buffer.from(member))
    : [file];
}

function filesIn(path: string): string[] {
  if (!statsOf(path)?.isDirectory()) return [path];
  const names = readdirSync(path)
    .filter((name) => name.endsWith('.pub'))
    .sort();
  if (names.length === 0) throw new Error(`the folder ${nameOf(path)} has no .pub file`);
  return names.map((name) => join(path, name));
}

/** Each key hashes every file once. */
const MOST_TRUSTED = 64;

export async function loadTrustedKeys(flags: Flags): Promise<LoadedKey[]> {
  atMostOne(flags, 'key', 'key-env', 'trusted');
  const keys = flags.trusted ? [] : [await loadKey(flags)];
  for (const path of flags.trusted?.flatMap(filesIn) ?? []) {
    const members = membersOf(await readSmall(path, MAX_KEY_FILE_SIZE));
    if (keys.length + members.length > MOST_TRUSTED)
      throw new UsageError(`the limit is ${MOST_TRUSTED} trusted keys`);
    for (const [i, member] of members.entries())
      keys.push(
        await keyFrom(
          member,
          path,
          members.length > 1 ? `key ${i + 1} of ${nameOf(path)}` : nameOf(path),
          flags,
        ),
      );
  }
  for (const key of keys) key.secretKey?.fill(0);
  return keys;
}
