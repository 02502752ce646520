// Tells what kind of file a key is in. It is lenient about the text and strict about the key.
import { checkBytes, isBytes, typeName } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { inspect } from '../core/scheme/inspect.js';
import { isJsonObject, parseJsonObject } from '../text/json.js';
import { decodeBlob, normalise, textOfFile } from '../text/saved.js';
import { unsupported } from './algorithms.js';
import { readDer } from './asn1.js';
import { extent, malformed, SEQUENCE } from './der.js';
import { readJwk } from './jwk.js';
import { type FalconKey, rawKeyOf } from './key.js';
import { readPem } from './pem.js';

/** In bytes or characters. The largest key file has under 6,000. */
export const MAX_KEY_FILE_SIZE = 256 * 1024;

function readBinary(bytes: Uint8Array): FalconKey {
  // A headerless key can start like DER, so its length decides; but DER can have a key's length.
  const isDer = bytes[0] === SEQUENCE && extent(bytes)[1] === bytes.length;
  let refusal: unknown;
  try {
    const key = rawKeyOf(bytes);
    if (key) return key;
  } catch (error) {
    refusal = error;
  }
  if (isDer || (bytes[0] === SEQUENCE && !refusal)) return readDer(bytes);
  const found = inspect(bytes);
  if (found.kind === 'signature' || found.kind === 'signed-message')
    throw unsupported(`a Falcon-${found.degree} ${found.kind}`);
  if (found.kind !== 'unknown')
    throw unsupported("a key of the FN-DSA draft, for 'falcon-simd/fn-dsa-2026-07'");
  const seed = [32, 48, 64].includes(bytes.length) ? '; if it is a seed, pass it to keygen' : '';
  throw (
    refusal ?? malformed(`it is not DER, and no raw Falcon key has ${bytes.length} bytes${seed}`)
  );
}

function readJson(text: string): FalconKey {
  const braced = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  const parsed = parseJsonObject(
    braced.includes('\\"kty\\"') ? braced.replaceAll('\\"', '"') : braced,
  );
  if (typeof parsed === 'string') throw malformed(`the text ${parsed}`);
  return readJwk(parsed);
}

/** `mayNest` allows one layer of base64 around a text file, as secret stores add. */
function readText(original: string, mayNest: boolean): FalconKey {
  // Sound JSON needs no repair, and its other members may hold anything.
  const json = parseJsonObject(original.slice(Math.max(0, original.indexOf('{'))));
  if (isJsonObject(json) && ('kty' in json || Array.isArray(json.keys))) return readJwk(json);
  const text = normalise(original);
  const key = readPem(text);
  if (key) return key;
  if (text.includes('{')) return readJson(text.replaceAll('\n', ' '));
  if (text.trim() === '') throw malformed('it is empty');
  if (/^\s*(ssh-|ecdsa-sha2-)/.test(text)) throw unsupported('an SSH key');
  const bytes = decodeBlob(text);
  if (!bytes) throw malformed('the text is not PEM, JWK, hex or base64');
  try {
    // A few random bytes, such as a seed, can pass for text. No key file is that short.
    const inner = mayNest && bytes.length > 256 ? textOfFile(bytes) : undefined;
    return inner === undefined ? readBinary(bytes) : readText(inner, false);
  } finally {
    bytes.fill(0);
  }
}

/**
 * Reads a round-3 Falcon key: raw, hex, base64, PEM, DER (SPKI, PKCS#8 or a certificate) or JWK.
 * It takes a file's text, its bytes, or a parsed JWK. Taking a key from a certificate validates nothing.
 */
export function importKey(input: string | Uint8Array | { kty?: unknown }): FalconKey {
  if (isJsonObject(input)) return readJwk(input);
  if (typeof input !== 'string' && !isBytes(input)) {
    throw new TypeError(`input must be a string, a Uint8Array or a JWK, not ${typeName(input)}`);
  }
  if (input.length > MAX_KEY_FILE_SIZE) {
    throw new FalconError(
      'KEY_FILE_TOO_LARGE',
      `this is too large for a key file: the limit is ${MAX_KEY_FILE_SIZE} bytes`,
    );
  }
  if (typeof input === 'string') {
    // UTF-16 that was read as UTF-8 has a NUL beside each character.
    const text = input.replaceAll('\0', '');
    if (text.split('\ufffd', 50).length === 50)
      throw malformed('a binary file was read as text: pass its bytes instead');
    return readText(text, true);
  }
  checkBytes(input, 'input');
  const text = textOfFile(input);
  return text === undefined ? readBinary(input) : readText(text, true);
}
