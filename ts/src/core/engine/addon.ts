import type { Core } from './core.js';

/** A module of Node, or undefined elsewhere. Bundlers see no import to resolve. */
export const nodeModule = <T>(name: string): T | undefined =>
  globalThis.process?.getBuiltinModule?.(name) as T | undefined;

/** Each load has a block of memory of its own, so threads do not share one. */
export function loadAddon(path: string): Core {
  const addon = {
    exports: {} as Core['calls'] & { memory: ArrayBuffer; offset: number; backend: string },
  };
  process.dlopen(addon, path);
  const { memory, offset, backend } = addon.exports;
  return {
    heap: new Uint8Array(memory, offset),
    io: 0,
    calls: addon.exports,
    forWorker: path,
    backend,
  };
}
