// WebAssembly with SIMD128: the default.
export { defaultEngine as default } from '../core/engine/selection.js';
