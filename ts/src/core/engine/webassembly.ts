import { type Core, coreOf } from './core.js';
import { defineEngine, type Engine } from './engine.js';

/** `source` gives an embedded module's bytes, or is a module that the platform has compiled. */
export function instantiate(source: object): Core {
  if (typeof WebAssembly === 'undefined') throw new Error('there is no WebAssembly here');
  const module =
    typeof source === 'function'
      ? new WebAssembly.Module(source())
      : (source as WebAssembly.Module);
  return coreOf(new WebAssembly.Instance(module).exports, module);
}

export const wasmEngine = (name: string, source: object): Engine =>
  defineEngine(name, () => instantiate(source));
