// Undoes what editors, shells and configuration systems do to a small file.
import type { Bytes } from '../core/base/arguments.js';
import { fromBase64, fromCodes, fromHex } from './codecs.js';

const utf16 = (bytes: Uint8Array, low: 0 | 1): string =>
  fromCodes(
    new Uint16Array(bytes.length >> 1).map(
      (_, i) => bytes[2 * i + low] | (bytes[2 * i + 1 - low] << 8),
    ),
  );

const isControl = (code: number): boolean => code < 9 || (code > 13 && code < 26);

function withoutTrailing(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text[end - 1])) end--;
  return text.slice(0, end);
}

function readsAsText(text: string): boolean {
  let ascii = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (isControl(code)) return false;
    if (code < 128) ascii++;
  }
  return 4 * ascii >= text.length;
}

/** A file's text, in any ASCII-based encoding or UTF-16, or undefined if it is binary. Characters
 * beyond ASCII may come out wrong; no key has any. Random bytes hold a control code in every 13. */
export function textOfFile(bytes: Uint8Array): string | undefined {
  for (const decode of [
    fromCodes,
    (data: Uint8Array) => utf16(data, 0),
    (data: Uint8Array) => utf16(data, 1),
  ]) {
    const text = withoutTrailing(decode(bytes), '\0\x1a');
    if (text.length > 8 && readsAsText(text)) return text;
  }
  return bytes.every((byte) => byte >= 9 && byte < 127) ? fromCodes(bytes) : undefined;
}

/** Turns escapes back into characters, and anything beyond ASCII, such as a BOM, into a space. */
export const normalise = (text: string): string =>
  text
    .replace(
      /\\{1,4}u00([0-7][0-9a-f])|&#x([0-7]?[0-9a-f]);|%([0-7][0-9a-f])/gi,
      (_, ...digits: string[]) =>
        String.fromCharCode(Number.parseInt(digits[0] ?? digits[1] ?? digits[2], 16)),
    )
    .replace(/\\{1,4}[nrt]|&#1[03];|<br ?\/?>/g, '\n')
    .replace(/\\{1,4}\//g, '/')
    .replace(/[^ -~\n]/g, (c) => (c === '\r' ? '\n' : ' '));

/** Drops white space, quotes, the joins of string literals and the marks of quoted or commented lines. */
const bare = (text: string): string =>
  text
    .replace(/\\?["'`]\s{0,80}[+,]\s{0,80}\\?["'`]/g, '')
    .replace(/^[ >#*]+/gm, '')
    .replace(/[\s"'`\\]/g, '');

/** Base64 in either alphabet, with or without padding. */
export function decodeBase64(text: string): Bytes | undefined {
  const digits = withoutTrailing(bare(text), '=');
  return fromBase64(digits, 'base64') ?? fromBase64(digits, 'base64url');
}

function decodeHexOrBase64(text: string): Bytes | undefined {
  const digits = withoutTrailing(bare(text), ',;');
  return fromHex(digits.replace(/0x|[:,]/gi, '')) ?? decodeBase64(digits);
}

/** Normalised text that is all hex or all base64, perhaps after `NAME=`, `name:` or comment lines. */
export function decodeBlob(text: string): Bytes | undefined {
  const uncommented = text.replace(/^ {0,80}#.*$/gm, '').trimStart();
  const unnamed = uncommented.replace(/^(export )?[a-z_][\w.-]{2,80} ?[=:]/i, '');
  return [unnamed, uncommented, text].map(decodeHexOrBase64).find((bytes) => bytes?.length);
}

/** In bytes. Undoing an editor's changes takes many times a file's size. */
export const MOST_REPAIRED = 256 * 1024;

/** The bytes that a small file holds, in binary, hex or base64. Lines of dashes around them are ignored. */
export function binaryOf(file: Uint8Array): Uint8Array {
  const text = file.length <= MOST_REPAIRED ? textOfFile(file) : undefined;
  return (text && decodeBlob(normalise(text).replace(/-----[A-Z0-9 ]{1,60}-----/g, ''))) || file;
}
