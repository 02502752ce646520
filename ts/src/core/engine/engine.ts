import { FalconError } from '../base/errors.js';

/** A function of native/engine/exports.h. It gives a length, or minus a status. */
export type Call = (io: number, first?: number, second?: number) => number;

type CallName =
  | 'prepareVerifier'
  | 'verifyStart'
  | 'update'
  | 'verifyFinish'
  | 'keygen'
  | 'prepareSigner'
  | 'signerPublicKey'
  | 'signStart'
  | 'signFinish'
  | 'checkSignature'
  | 'convertPublicKey'
  | 'convertSecretKey';

/** A running copy of the C core. Internal: it may change in any release. */
export interface Core {
  /** The shared block, and the value by which the calls know it. */
  readonly heap: Uint8Array;
  readonly io: number;
  readonly calls: Readonly<Record<CallName, Call>>;
  /** What a worker needs in order to start the same engine, where there is such a thing. */
  readonly forWorker?: object | string;
}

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

/** Wraps what a WebAssembly instance exports, or its translation to JavaScript. */
export function coreOf(exported: unknown, forWorker?: object): Core {
  const calls = exported as Core['calls'] & { io(): number; memory: { buffer: ArrayBuffer } };
  const io = calls.io();
  return { heap: new Uint8Array(calls.memory.buffer, io), io, calls, forWorker };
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
