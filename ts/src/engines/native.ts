import { loadAddon, nodeModule } from '../core/engine/addon.js';
import { addonPath } from '../core/engine/addon-path.js';
import { defineEngine, type Engine } from '../core/engine/engine.js';

/** The C library as a Node-API addon. Build it first, with `npx falcon-simd build-native`. */
const engine: Engine = /* @__PURE__ */ defineEngine('native', () => {
  const files = nodeModule<typeof import('node:fs')>('node:fs');
  if (!files) throw new Error('it needs Node, Bun or Deno');
  const path = addonPath();
  if (!files.existsSync(path))
    throw new Error(
      `its addon is not built, or is not at ${path}: run \`npx falcon-simd build-native\``,
    );
  return loadAddon(path);
});
export default engine;
