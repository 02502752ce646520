import start from 'translated:js';
import { coreOf } from '../core/engine/core.js';
import { defineEngine, type Engine } from '../core/engine/engine.js';

/** The C core as plain JavaScript, for where WebAssembly is missing or forbidden. It is slow, and a
 * JavaScript compiler gives no promise of constant time. */
const engine: Engine = /* @__PURE__ */ defineEngine('js', () => coreOf(start()));
export default engine;
