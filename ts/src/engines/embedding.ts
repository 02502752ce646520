import type { Bytes } from '../core/base/arguments.js';

/**
 * A module's bytes, from the text of tools/embed.ts. A byte below 88 is one character, counted from
 * "#". Any other has a character before it, which adds 88 or 176. Equal bytes thus give equal text,
 * and it gzips nearly as well as the module: base64 would make the download a third larger.
 */
export function unpack(text: string, size: number): Bytes {
  const bytes = new Uint8Array(size);
  for (let i = 0, at = 0; i < size; i++) {
    const digit = text.charCodeAt(at++) - 35;
    bytes[i] = digit < 88 ? digit : 88 * (digit - 87) + text.charCodeAt(at++) - 35;
  }
  return bytes;
}
