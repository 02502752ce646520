import type { Engine } from '../core/engine/engine.js';
import { selection } from '../core/engine/selection.js';

export const ENGINE_NAMES = ['simd128', 'scalar', 'integer', 'js', 'native'] as const;

/** Each is a file beside the command's own, loaded only when it is needed. */
export const loadEngine = async (name: string): Promise<Engine> =>
  (await import(new URL(`./engines-${name}.js`, import.meta.url).href)).default;

/** WebAssembly is missing under --jitless, and cannot reserve its address space under `ulimit -v`. */
export async function startAnEngine(): Promise<void> {
  try {
    selection.core();
  } catch {
    selection.use(await loadEngine('scalar'), await loadEngine('js'));
  }
}
