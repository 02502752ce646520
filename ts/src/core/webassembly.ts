import { type Core, coreOf, defineEngine, type Engine } from './engine.js';

/** The inverse of `embed` in tools/embed.ts. */
function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    bytes[size++] = code >= 40 ? code - 40 : (code - 34) * 87 + text.charCodeAt(++i) - 40;
  }
  return bytes.subarray(0, size);
}

/** `source` is an embedded module, or one that the platform has compiled. */
export function instantiate(source: string | object): Core {
  if (typeof WebAssembly === 'undefined') throw new Error('there is no WebAssembly here');
  const module =
    typeof source === 'string'
      ? new WebAssembly.Module(decode(source))
      : (source as WebAssembly.Module);
  return coreOf(new WebAssembly.Instance(module).exports, module);
}

export const wasmEngine = (name: string, source: string | object): Engine =>
  defineEngine(name, () => instantiate(source));
