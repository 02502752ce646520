import { FalconError } from '../base/errors.js';
import type { Core } from './core.js';

/** One way to run the C core. Pass it to `useEngine`. */
export interface Engine {
  readonly name: string;
  /** @internal Starts the engine once, or throws if it cannot run here. */
  readonly start: () => Core;
}

export function defineEngine(name: string, start: () => Core): Engine {
  let core: Core | undefined;
  return { name, start: () => (core ??= start()) };
}

/** The engine that an entry point uses. */
export interface Selection {
  core(): Core;
  name(): string;
  use(...engines: (Engine | readonly Engine[])[]): string;
}

export function selectEngine(fallback: Engine, signs: boolean): Selection {
  let chosen = fallback;
  let core: Core | undefined;
  const use = (...given: (Engine | readonly Engine[])[]): string => {
    const engines = given.flat();
    if (engines.length === 0 || engines.some((engine) => typeof engine?.start !== 'function')) {
      throw new TypeError("useEngine takes engines imported from 'falcon-simd/engines/...'");
    }
    const reasons: string[] = [];
    for (const engine of engines) {
      try {
        const started = engine.start();
        if (signs && !started.calls.keygen) throw new Error('it only verifies');
        [chosen, core] = [engine, started];
        return engine.name;
      } catch (error) {
        reasons.push(`The ${engine.name} engine cannot run: ${(error as Error).message}`);
      }
    }
    throw new FalconError(
      'ENGINE_UNAVAILABLE',
      `${reasons.join('\n')}\nCall useEngine() with 'falcon-simd/engines/scalar' where WebAssembly lacks SIMD, or with 'falcon-simd/engines/js' where it is missing or a content security policy lacks 'wasm-unsafe-eval'.`,
    );
  };
  return {
    use,
    name: () => chosen.name,
    core() {
      if (!core) use(fallback);
      return core as Core;
    },
  };
}
