// Turns the text that tools/embed.ts writes back into a module's bytes.

type Decoder = (text: string, encoding?: string) => Uint8Array<ArrayBuffer>;

/** For the large modules. A loop of ours would be interpreted at start-up, and take milliseconds. */
export function decodeHex(text: string): Uint8Array<ArrayBuffer> {
  const builtIn =
    (Uint8Array as { fromHex?: Decoder }).fromHex?.(text) ??
    Reflect.get(globalThis, 'Buffer')?.from?.(text, 'hex');
  if (builtIn) return builtIn;
  const digit = (code: number): number => (code & 15) + 9 * (code >> 6);
  const bytes = new Uint8Array(text.length / 2);
  for (let i = 0; i < bytes.length; i++)
    bytes[i] = 16 * digit(text.charCodeAt(2 * i)) + digit(text.charCodeAt(2 * i + 1));
  return bytes;
}

/** For the small ones. */
export function decodeCompact(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    bytes[size++] = code >= 40 ? code - 40 : (code - 34) * 87 + text.charCodeAt(++i) - 40;
  }
  return bytes.subarray(0, size);
}
