// Just enough DER for key files. Nothing recurses: callers walk the few levels that they expect.
import { type Bytes, concatBytes } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';

export const INTEGER = 0x02;
export const BIT_STRING = 0x03;
export const OCTET_STRING = 0x04;
export const NULL = 0x05;
export const OID = 0x06;
export const UTF8_STRING = 0x0c;
export const SEQUENCE = 0x30;
/** Context tag [0], constructed. */
export const TAGGED = 0xa0;

/** No structure that we read has more fields. */
const MAX_FIELDS = 16;

export interface Element {
  tag: number;
  content: Uint8Array;
}

export const malformed = (what: string): FalconError =>
  new FalconError('KEY_FILE_MALFORMED', `cannot read the key: ${what}`);

/** Where the content of the element at `at` starts and ends, as its header says. */
export function extent(bytes: Uint8Array, at = 0): [start: number, end: number] {
  const first = bytes[at + 1];
  if (first < 0x80) return [at + 2, at + 2 + first];
  const start = at + 2 + first - 0x80;
  if (!(first > 0x80 && first <= 0x84)) return [start, Number.NaN];
  return [
    start,
    start + bytes.subarray(at + 2, start).reduce((length, byte) => 256 * length + byte, 0),
  ];
}

/** Whether the bytes are one whole SEQUENCE. */
export const isSequence = (bytes: Uint8Array): boolean =>
  bytes[0] === SEQUENCE && extent(bytes)[1] === bytes.length;

export function elements(bytes: Uint8Array): Element[] {
  const found: Element[] = [];
  for (let at = 0; at < bytes.length; ) {
    const [start, end] = extent(bytes, at);
    if (Number.isNaN(end)) throw malformed('its DER has a bad length');
    if (end > bytes.length) throw malformed('its DER is cut short');
    if (found.length === MAX_FIELDS)
      throw malformed(`its DER has more than ${MAX_FIELDS} fields in a row`);
    found.push({ tag: bytes[at], content: bytes.subarray(start, end) });
    at = end;
  }
  return found;
}

export function contentOf(element: Element | undefined, tag: number, what: string): Uint8Array {
  if (element?.tag !== tag) throw malformed(`its DER lacks ${what}`);
  return element.content;
}

/** The content of the one element that the bytes hold. */
export function only(bytes: Uint8Array, tag: number, what: string): Uint8Array {
  if (extent(bytes)[1] < bytes.length) throw malformed(`bytes follow ${what}`);
  return contentOf(elements(bytes)[0], tag, what);
}

export function bitsOf(content: Uint8Array): Uint8Array {
  if (content[0] !== 0) throw malformed('its BIT STRING is not whole bytes');
  return content.subarray(1);
}

export function oidText(content: Uint8Array): string {
  if (content.length > 40 || !(content[content.length - 1] < 0x80))
    throw malformed('its algorithm identifier is damaged');
  const arcs: bigint[] = [];
  let arc = 0n;
  for (const byte of content) {
    if (byte === 0x80 && arc === 0n) throw malformed('its algorithm identifier is damaged');
    arc = (arc << 7n) | BigInt(byte & 0x7f);
    if (byte >= 0x80) continue;
    arcs.push(arc);
    arc = 0n;
  }
  const root = arcs[0] < 80n ? arcs[0] / 40n : 2n;
  return [root, arcs[0] - 40n * root, ...arcs.slice(1)].join('.');
}

/** For contents below 64 KB. Parts that it made itself are wiped as they are wrapped. */
export function encode(tag: number, ...parts: (Uint8Array | number[])[]): Bytes {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const header =
    length < 0x80
      ? [tag, length]
      : length < 0x100
        ? [tag, 0x81, length]
        : [tag, 0x82, length >> 8, length];
  const encoded = concatBytes(header, ...parts);
  for (const part of parts) if (intermediates.has(part)) part.fill(0);
  intermediates.add(encoded);
  return encoded;
}

export function encodeOid(text: string): Bytes {
  const [root, second, ...rest] = text.split('.').map(Number);
  const digitsOf = (arc: number, more = 0): number[] => [
    ...(arc < 128 ? [] : digitsOf(arc >> 7, 128)),
    (arc & 127) | more,
  ];
  return encode(
    OID,
    [40 * root + second, ...rest].flatMap((arc) => digitsOf(arc)),
  );
}

const intermediates: WeakSet<object> = /* @__PURE__ */ new WeakSet();
