// Bytes as text. These carry secret keys, so characters are computed, never looked up in a table.
// UTF-8 goes through the URI functions, since Jest's jsdom and Hermes lack TextEncoder or TextDecoder.
import type { Bytes } from '../core/base/arguments.js';

/** -1 if low <= value <= high, else 0. */
const within = (value: number, low: number, high: number): number =>
  ((low - 1 - value) & (value - high - 1)) >> 31;

export function fromCodes(codes: Uint8Array | Uint16Array): string {
  let text = '';
  for (let i = 0; i < codes.length; i += 8192)
    text += Reflect.apply(String.fromCharCode, null, codes.subarray(i, i + 8192));
  return text;
}

const SYMBOLS = { base64: [43, 47], base64url: [45, 95] } as const;
export type Alphabet = keyof typeof SYMBOLS;

/** base64 is padded, and base64url is not. */
export function toBase64(bytes: Uint8Array, alphabet: Alphabet): string {
  const [plus, slash] = SYMBOLS[alphabet];
  const codes = new Uint8Array(Math.ceil((bytes.length * 4) / 3));
  for (let i = 0, at = 0, held = 0, bits = 0; i < codes.length; i++, held -= 6) {
    if (held < 6) {
      bits = (bits << 8) | (at < bytes.length ? bytes[at++] : 0);
      held += 8;
    }
    const v = (bits >> (held - 6)) & 63;
    codes[i] =
      v +
      65 +
      (((25 - v) >> 31) & 6) -
      (((51 - v) >> 31) & 75) +
      (((61 - v) >> 31) & (plus - 58)) +
      (((62 - v) >> 31) & (slash - plus - 1));
  }
  const text = fromCodes(codes);
  codes.fill(0);
  return alphabet === 'base64' ? text.padEnd(Math.ceil(text.length / 4) * 4, '=') : text;
}

/** Takes the canonical form only, with no padding: any other text gives undefined. */
export function fromBase64(text: string, alphabet: Alphabet): Bytes | undefined {
  const [plus, slash] = SYMBOLS[alphabet];
  const bytes = new Uint8Array((text.length * 3) >> 2);
  let [faults, bits, held, at] = [0, 0, 0, 0];
  for (let i = 0; i < text.length; i++) {
    const c = text.charCodeAt(i);
    const value =
      (within(c, 65, 90) & (c - 64)) +
      (within(c, 97, 122) & (c - 70)) +
      (within(c, 48, 57) & (c + 5)) +
      (within(c, plus, plus) & 63) +
      (within(c, slash, slash) & 64) -
      1;
    faults |= value;
    bits = (bits << 6) | (value & 63);
    held += 6;
    if (held >= 8) {
      held -= 8;
      bytes[at++] = bits >> held;
    }
  }
  return faults < 0 || held === 6 || bits & ((1 << held) - 1) ? undefined : bytes;
}

export function toHex(bytes: Uint8Array): string {
  const digit = (nibble: number): number => nibble + 48 + (((9 - nibble) >> 31) & 39);
  return fromCodes(
    new Uint8Array(2 * bytes.length).map((_, i) => digit((bytes[i >> 1] >> (i & 1 ? 0 : 4)) & 15)),
  );
}

export function fromHex(text: string): Bytes | undefined {
  let faults = -(text.length & 1);
  const nibble = (c: number): number => {
    const value = (within(c, 48, 57) & (c - 47)) + (within(c | 32, 97, 102) & ((c | 32) - 86)) - 1;
    faults |= value;
    return value;
  };
  const bytes = new Uint8Array(text.length >> 1).map(
    (_, i) => (nibble(text.charCodeAt(2 * i)) << 4) | nibble(text.charCodeAt(2 * i + 1)),
  );
  return faults < 0 ? undefined : bytes;
}

/** For text with no lone surrogate, such as the output of JSON.stringify. */
export function toUtf8(text: string): Bytes {
  const narrow = unescape(encodeURIComponent(text));
  const bytes = new Uint8Array(narrow.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = narrow.charCodeAt(i);
  return bytes;
}

/** Throws a URIError on bytes that are not UTF-8. */
export const fromUtf8 = (bytes: Uint8Array): string => decodeURIComponent(escape(fromCodes(bytes)));

/** Somebody's text, made short and harmless for a message, a log or a terminal. */
export function quoted(value: unknown, limit = 60): string {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? 'undefined');
  const short = JSON.stringify(text.length > limit ? `${text.slice(0, limit)}...` : text);
  return escapeControls(short);
}

/** Writes control and direction characters as JSON escapes. */
export const escapeControls = (text: string): string =>
  text.replace(
    /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
