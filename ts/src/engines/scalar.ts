import source from 'wasm:scalar';
import type { Engine } from '../core/engine/engine.js';
import { wasmEngine } from '../core/engine/webassembly.js';

/** WebAssembly without SIMD, as in Safari before 16.4. */
const engine: Engine = /* @__PURE__ */ wasmEngine('scalar', source);
export default engine;
