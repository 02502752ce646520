import source from 'wasm:scalar-verify';
import type { Engine } from '../core/engine/engine.js';
import { wasmEngine } from '../core/engine/webassembly.js';

/** The small form of `scalar`, for `falcon-simd/verify`. It cannot sign. */
const engine: Engine = /* @__PURE__ */ wasmEngine('scalar', source);
export default engine;
