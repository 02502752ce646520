import source from 'wasm:simd128';
import { type Engine, type Selection, selectEngine } from './engine.js';
import { wasmEngine } from './webassembly.js';

export const defaultEngine: Engine = /* @__PURE__ */ wasmEngine('simd128', source);

/** The engine of every entry point but `falcon-simd/verify`. */
export const selection: Selection = /* @__PURE__ */ selectEngine(defaultEngine, true);
