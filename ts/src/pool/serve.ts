// The worker's side of a pool.

import type { FalconError } from '../core/base/errors.js';
import { nodeModule } from '../core/engine/addon.js';
import type { Selection } from '../core/engine/engine.js';
import { type AnySignOptions, type Signer, signingScheme } from '../core/scheme/signing.js';
import { suites } from '../core/scheme/suites.js';
import { type Order, type Outcome, type PooledKey, type Task, wipeTask } from './messages.js';

interface Port {
  postMessage(outcomes: Outcome[]): void;
  addEventListener(type: 'message', listener: (event: { data: Order }) => void): void;
}

/** Answers orders until the worker ends. `chooseEngine` gets the engine that the first order offers. */
export function serveOrders(chooseEngine: (offered: Order['engine']) => Selection): void {
  const port = (nodeModule<typeof import('node:worker_threads')>('node:worker_threads')
    ?.parentPort ?? globalThis) as unknown as Port;
  const schemes = new Map<string, ReturnType<typeof signingScheme>>();
  const keys = new Map<number, PooledKey & { signer?: Signer<AnySignOptions> }>();

  const schemeOf = (name: string) => schemes.get(name) as ReturnType<typeof signingScheme>;

  function signerOf(keyId: number): Signer<AnySignOptions> {
    const key = keys.get(keyId);
    if (!key) throw new Error('the worker was never given this key');
    if (!key.signer) {
      key.signer = schemeOf(key.scheme).signer(key.secretKey);
      key.secretKey.fill(0);
    }
    return key.signer;
  }

  function perform(task: Task): unknown {
    if (task.op === 'ping') return undefined;
    if (task.op === 'signWith') return signerOf(task.keyId).sign(task.message, task.options);
    if (task.op === 'publicKey') return signerOf(task.keyId).publicKey;
    if (task.op === 'keygen') return schemeOf(task.scheme).keygen(task.secret);
    if (task.op === 'sign')
      return schemeOf(task.scheme).sign(task.message, task.secret, task.options);
    return schemeOf(task.scheme).verify(task.signature, task.message, task.publicKey, task.options);
  }

  function outcomeOf(task: Task): Outcome {
    try {
      return { value: perform(task) };
    } catch (error) {
      const { code, message } = error as FalconError;
      return { error: { isTypeError: error instanceof TypeError, code, message } };
    } finally {
      wipeTask(task);
    }
  }

  port.addEventListener('message', ({ data: { engine, learn = [], forget = -1, tasks } }) => {
    if (schemes.size === 0) {
      const selection = chooseEngine(engine);
      for (const [name, suite] of suites) schemes.set(name, signingScheme(suite, selection));
    }
    for (const [keyId, key] of learn) keys.set(keyId, key);
    keys.get(forget)?.signer?.dispose();
    keys.get(forget)?.secretKey.fill(0);
    keys.delete(forget);
    if (!tasks) return;
    const outcomes = tasks.map(outcomeOf);
    port.postMessage(outcomes);
    for (const outcome of outcomes)
      if ('value' in outcome) Object(outcome.value).secretKey?.fill(0);
  });
}
