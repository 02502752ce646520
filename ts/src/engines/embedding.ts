// Turns the text that tools/embed.ts writes back into a module's bytes. The platform's decoders come
// first: a loop of ours is interpreted at start-up, and takes milliseconds.
import type { Bytes } from '../core/base/arguments.js';
import { fromBase64 } from '../text/codecs.js';

type Decoder = (text: string, encoding?: string) => Bytes;
type Platform = {
  Uint8Array: { fromHex?: Decoder; fromBase64?: Decoder };
  Buffer?: { from: Decoder };
};

const platform = globalThis as unknown as Platform;

export const decodeHex: Decoder = (text) =>
  platform.Uint8Array.fromHex?.(text) ??
  platform.Buffer?.from(text, 'hex') ??
  new Uint8Array(text.length / 2).map((_, i) => Number(`0x${text[2 * i]}${text[2 * i + 1]}`));

export const decodeBase64: Decoder = (text) =>
  platform.Uint8Array.fromBase64?.(text) ??
  platform.Buffer?.from(text, 'base64') ??
  (fromBase64(text, 'base64') as Bytes);
