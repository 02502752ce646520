// The worker's side of a pool.
import type { FalconError } from '../core/base/errors.js';
import { nodeModule } from '../core/engine/addon.js';
import type { Core } from '../core/engine/core.js';
import type { Selection } from '../core/engine/engine.js';
import { verifyPacked } from '../core/scheme/batches.js';
import { absorbParked } from '../core/scheme/hashing.js';
import {
  generateKeys,
  type PreparedKey,
  prepareKey,
  withSecretKey,
} from '../core/scheme/secret-keys.js';
import { finishSigning, signLoaded, startSigning, withEntropy } from '../core/scheme/sign-steps.js';
import type { Suite } from '../core/scheme/suite.js';
import { suites } from '../core/scheme/suites.js';
import {
  finishVerifying,
  loadPublicKey,
  startVerifying,
  verifyOne,
} from '../core/scheme/verify-steps.js';
import {
  type Order,
  type Outcome,
  type PooledKey,
  type Task,
  unwrap,
  wipeOutcome,
  wipeTask,
  wrap,
} from './messages.js';

interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
}

type KnownKey = PooledKey & { prepared?: PreparedKey };

function withKey(
  core: Core,
  known: KnownKey | undefined,
  task: Extract<Task, { keyId: number }>,
): unknown {
  if (!known) throw new Error('the worker was never given this key');
  known.prepared ??= prepareKey(core, suites.get(known.scheme) as Suite, known.secretKey);
  known.secretKey.fill(0);
  const key = known.prepared;
  if (task.op === 'publicKey') return key.publicKey;
  if (task.op === 'signFinish') return finishSigning(key, task.stream, task.frame);
  const request = withEntropy(key.suite, task.request);
  return task.op === 'signStart'
    ? startSigning(key, request)
    : key.use(() => signLoaded(core, key.suite, task.data, request));
}

function withScheme(core: Core, task: Extract<Task, { scheme: string }>): unknown {
  const suite = suites.get(task.scheme) as Suite;
  if (task.op === 'keygen') return generateKeys(core, suite, task.secret);
  if (task.op === 'sign') {
    const request = withEntropy(suite, task.request);
    return withSecretKey(core, suite, task.secret, () =>
      signLoaded(core, suite, task.data, request),
    );
  }
  const setting = { core, suite, frame: task.frame };
  if (task.op === 'verify') return verifyOne(setting, { ...task, message: task.data });
  if (task.op === 'verifyMany') return verifyPacked(setting, task.data, task.ends);
  const prepared = { ...setting, prepared: loadPublicKey(core, suite, task.publicKey, task.frame) };
  return task.stream
    ? finishVerifying(prepared, task.stream, task.signature)
    : startVerifying(prepared, task.signature);
}

/** Answers orders until the worker ends. `chooseEngine` gets the engine that the first order offers. */
export function serveOrders(chooseEngine: (offered: Order['engine']) => Selection): void {
  const port = (nodeModule<typeof import('node:worker_threads')>('node:worker_threads')
    ?.parentPort ?? globalThis) as unknown as Port;
  const keys = new Map<number, KnownKey>();
  let selection: Selection;

  function perform(task: Task): unknown {
    if (task.op === 'ping') return undefined;
    const core = selection.core();
    if (task.op !== 'absorb')
      return 'keyId' in task ? withKey(core, keys.get(task.keyId), task) : withScheme(core, task);
    absorbParked(core, task.stream, task.data);
    return { ...task.stream, state: task.stream.state.slice() };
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

  port.addEventListener('message', ({ data }) => {
    const order = unwrap<Order>(data);
    if (!order) return;
    const { engine, learn = [], forget = -1, tasks } = order;
    selection ??= chooseEngine(engine);
    for (const [keyId, key] of learn) keys.set(keyId, key);
    keys.get(forget)?.prepared?.dispose();
    keys.get(forget)?.secretKey.fill(0);
    keys.delete(forget);
    if (!tasks) return;
    const outcomes = tasks.map(outcomeOf);
    port.postMessage(wrap(outcomes));
    outcomes.forEach(wipeOutcome);
  });
}
