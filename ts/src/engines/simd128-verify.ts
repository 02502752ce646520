import source from 'wasm:simd128-verify';
import type { Engine } from '../core/engine/engine.js';
import { wasmEngine } from '../core/engine/webassembly.js';

/** The default of `falcon-simd/verify`. It cannot sign. */
const engine: Engine = /* @__PURE__ */ wasmEngine('simd128', source);
export default engine;
