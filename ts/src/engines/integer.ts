import source from 'wasm:integer';
import type { Engine } from '../core/engine/engine.js';
import { wasmEngine } from '../core/engine/webassembly.js';

/** WebAssembly with no floating-point instruction, for processors whose floating point leaks timing. */
const engine: Engine = /* @__PURE__ */ wasmEngine('integer', source);
export default engine;
