// Tells what kind of file a key is in. It is lenient about the text and strict about the key.
import { bytesOf, isBytes, typeName } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { degreeOfKeyBytes } from '../core/scheme/suite.js';
import { fromHex } from '../text/codecs.js';
import { isJsonObject, type JsonObject, parseJsonObject } from '../text/json.js';
import { decodeBlob, normalise, textOfFile } from '../text/saved.js';
import { unsupported } from './algorithms.js';
import { readBinary } from './binary.js';
import { malformed } from './der.js';
import { readJwk } from './jwk.js';
import { type FalconKey, publicKeyOf, secretKeyOf } from './key.js';
import { readPem } from './pem.js';

/** In bytes or characters. The largest key file has under 6,000. */
export const MAX_KEY_FILE_SIZE = 256 * 1024;

/** Algorand's `falcon` command writes these members, in hex. */
const isKeyPair = (json: JsonObject): boolean =>
  json.kty === undefined && ('public_key' in json || 'private_key' in json);

function readKeyPair(json: JsonObject): FalconKey {
  const [publicKey, secretKey] = ['public_key', 'private_key'].map((name) => {
    const text = json[name];
    if (text === undefined || text === '') return undefined;
    const bytes =
      typeof text === 'string' && text.length <= MAX_KEY_FILE_SIZE ? fromHex(text) : undefined;
    if (!bytes) throw malformed(`the JSON's "${name}" is not hex`);
    return bytes;
  });
  try {
    if (secretKey)
      return secretKeyOf(degreeOfKeyBytes(secretKey), secretKey, publicKey ? [publicKey] : []);
    if (publicKey) return publicKeyOf(degreeOfKeyBytes(publicKey), publicKey);
    throw malformed("the JSON's keys are empty");
  } finally {
    secretKey?.fill(0);
  }
}

const readObject = (json: JsonObject): FalconKey =>
  isKeyPair(json) ? readKeyPair(json) : readJwk(json);

function readJson(text: string): FalconKey {
  const braced = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  const parsed = parseJsonObject(
    braced.includes('\\"kty\\"') ? braced.replaceAll('\\"', '"') : braced,
  );
  if (typeof parsed === 'string') throw malformed(`the text ${parsed}`);
  return readObject(parsed);
}

/** `mayNest` allows one layer of base64 around a text file, as secret stores add. */
function readText(original: string, mayNest: boolean): FalconKey {
  // Sound JSON needs no repair, and its other members may hold anything.
  const json = parseJsonObject(original.slice(Math.max(0, original.indexOf('{'))));
  if (isJsonObject(json) && ('kty' in json || Array.isArray(json.keys))) return readObject(json);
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
 * Reads a round-3 Falcon key: raw, hex, base64, PEM, DER (SPKI, PKCS#8, a certificate or a request
 * for one), JWK, or Algorand's JSON. It takes a file's text, its bytes, or parsed JSON. Taking a key
 * from a certificate validates nothing.
 *
 * @example const { scheme, publicKey, secretKey } = importKey(readFileSync('release.key'));
 * @throws `FalconError`: `INVALID_KEY`, or a code that starts with `KEY_`.
 */
export function importKey(input: string | Uint8Array | { kty?: unknown }): FalconKey {
  if (isJsonObject(input)) return readObject(input);
  if (typeof input !== 'string' && !isBytes(input)) {
    throw new TypeError(`input must be a string, a Uint8Array or a JWK, not ${typeName(input)}`);
  }
  const content = typeof input === 'string' ? input : bytesOf(input, 'input');
  if (content.length > MAX_KEY_FILE_SIZE) {
    throw new FalconError(
      'KEY_FILE_TOO_LARGE',
      `this is too large for a key file: the limit is ${MAX_KEY_FILE_SIZE} bytes`,
    );
  }
  if (typeof content === 'string') {
    // UTF-16 that was read as UTF-8 has a NUL beside each character.
    const text = content.replaceAll('\0', '');
    if (text.split('\ufffd', 50).length === 50)
      throw malformed('a binary file was read as text: pass its bytes instead');
    return readText(text, true);
  }
  const text = textOfFile(content);
  return text === undefined ? readBinary(content) : readText(text, true);
}
