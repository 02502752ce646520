// A running copy of the C core, and the one way into it.

/** A function of native/engine/exports.h. It gives a length, or minus a status. */
export type Call = (io: number, first?: number, second?: number) => number;

export type CallName =
  | 'prepareVerifier'
  | 'verifyStart'
  | 'update'
  | 'verifyFinish'
  | 'verifyWhole'
  | 'keygen'
  | 'prepareSigner'
  | 'signerPublicKey'
  | 'signStart'
  | 'signFinish'
  | 'checkSignature'
  | 'convertPublicKey'
  | 'convertSecretKey'
  | 'verifyMany'
  | 'prepareAlgorand'
  | 'algorandStart'
  | 'algorandUpdate'
  | 'algorandFinish'
  | 'algorandToCt';

/** Internal: it may change in any release. */
export interface Core {
  /** The shared block, and the value by which the calls know it. */
  readonly heap: Uint8Array;
  readonly io: number;
  readonly calls: Readonly<Record<CallName, Call>>;
  /** What a worker needs in order to start the same engine, where there is such a thing. */
  readonly forWorker?: object | string;
  /** The backend that the addon has picked. */
  readonly backend?: string;
  /** A module's C stack and variables, which lie before the block, and how they began. */
  readonly module?: {
    memory: Uint8Array;
    pristine: Uint8Array;
    stack: { value: number };
    top: number;
  };
  /** Stands for the prepared key that was left in the block, if there is one. */
  resident?: { readonly size: number };
  /** True while work is under way, and from an exception until the next call. */
  dirty?: boolean;
}

/** Wraps what a WebAssembly instance exports, or its translation to JavaScript. */
export function coreOf(exported: unknown, forWorker?: object): Core {
  const calls = exported as Core['calls'] & {
    io(): number;
    memory: { buffer: ArrayBuffer };
    __stack_pointer: { value: number };
  };
  const [io, memory, stack] = [
    calls.io(),
    new Uint8Array(calls.memory.buffer),
    calls.__stack_pointer,
  ];
  const module = { memory, pristine: memory.slice(0, io), stack, top: stack.value };
  return { heap: memory.subarray(io), io, calls, forWorker, module };
}

/**
 * Runs `work`, which uses the core and none of the caller's code. Any exception, even a stack
 * overflow in the middle of the C code, leaves the core wiped and as it began.
 */
export function inCore<T>(core: Core, work: () => T): T {
  if (core.dirty) restore(core);
  core.dirty = true;
  try {
    const result = work();
    core.dirty = false;
    return result;
  } catch (error) {
    // Here, and not in a function of ours, which might find no room on the stack.
    core.heap.fill(0);
    core.module?.memory.set(core.module.pristine);
    throw error;
  }
}

function restore(core: Core): void {
  const { heap, module } = core;
  core.resident = undefined;
  heap.fill(0);
  if (!module) return;
  module.memory.set(module.pristine);
  module.stack.value = module.top;
}
