import type { Bytes } from '../core/base/arguments.js';

/**
 * A module's bytes, from the text of tools/embed.ts, whose digits are characters counted from "#". A
 * digit from 88 on, with the next one, spells a byte in full. The text starts with the 88 most common
 * bytes so spelt, and after that a digit below 88 picks one of them. Equal bytes thus give equal text,
 * and it gzips nearly as well as the module: base64 would make the download a third larger.
 */
export function unpack(text: string, size: number): Bytes {
  const bytes = new Uint8Array(88 + size);
  for (let i = 0, at = 0; i < bytes.length; i++) {
    const digit = text.charCodeAt(at++) - 35;
    bytes[i] = digit < 88 ? bytes[digit] : 88 * (digit - 88) + text.charCodeAt(at++) - 35;
  }
  return bytes.subarray(88);
}
