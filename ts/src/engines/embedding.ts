// Turns the text that tools/embed.ts writes back into a module's bytes.

type Decoder = (text: string, encoding?: string) => Uint8Array<ArrayBuffer>;

/** For the large modules. A loop of ours would be interpreted at start-up, and take milliseconds. */
export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const builtIn =
    (Uint8Array as { fromBase64?: Decoder }).fromBase64?.(text) ??
    Reflect.get(globalThis, 'Buffer')?.from?.(text, 'base64');
  if (builtIn) return builtIn;
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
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
